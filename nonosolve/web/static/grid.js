// Grids as the service writes them: one string for each row. Nothing here changes its argument.

export const EMPTY = ".";
export const BLACK = "#";
export const UNDECIDED = "?";
export const MAX_SIDE = 200;

export function blank(width, height, symbol) {
  return Array(height).fill(symbol.repeat(width));
}

export function resized(grid, width, height, symbol) {
  return blank(width, height, symbol).map((row, at) => ((grid[at] ?? "") + row).slice(0, width));
}

export function withCells(grid, cells) {
  const rows = [...grid];
  for (const { row, column, value } of cells) {
    rows[row] = rows[row].slice(0, column) + value + rows[row].slice(column + 1);
  }
  return rows;
}

export function mapped(grid, change) {
  return grid.map((line, row) => [...line].map((cell, column) => change(cell, row, column)).join(""));
}

export function replaced(grid, from, to) {
  return grid.map((row) => row.replaceAll(from, to));
}

export function transposed(grid) {
  return [...grid[0]].map((_, column) => grid.map((row) => row[column]).join(""));
}

export function isGrid(value) {
  const fits = (row) => typeof row === "string" && row.length > 0 && row.length === value[0].length;
  return Array.isArray(value) && value.length > 0 && value.every(fits);
}

/** The service counts from 1, and the page from 0. */
export function fromZero(cells) {
  return (cells ?? []).map((cell) => ({ ...cell, row: cell.row - 1, column: cell.column - 1 }));
}

/** The cells of a stroke, which keeps to the row or the column that `to` lies further along. */
export function cellsBetween(from, to) {
  const [down, across] = [to.row - from.row, to.column - from.column];
  const [axis, distance] = Math.abs(down) > Math.abs(across) ? ["row", down] : ["column", across];
  return Array.from({ length: Math.abs(distance) + 1 }, (_, step) => ({
    ...from,
    [axis]: from[axis] + step * Math.sign(distance),
  }));
}
