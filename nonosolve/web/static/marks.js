// Carrying a player's marks over to corrected clues, which may have a line more or fewer.

import { UNDECIDED, blank, mapped } from "./grid.js";

/** For each of the new clues, the place of its line among the old ones, if it has one. */
function origins(old, clues) {
  if (old.length === clues.length) return clues.map((_, at) => at);
  const most = Math.min(old.length, clues.length);
  let [head, tail] = [0, 0];
  while (head < most && String(old[head]) === String(clues[head])) head++;
  while (head + tail < most && String(old.at(-1 - tail)) === String(clues.at(-1 - tail))) tail++;
  const shift = old.length - clues.length;
  return clues.map((_, at) => {
    if (at < head) return at;
    return at >= clues.length - tail ? at + shift : undefined;
  });
}

/** Whether two puzzles are one, but for a few lines. */
export function isCorrection(old, puzzle) {
  const kept = (axis) => origins(old[axis], puzzle[axis]).filter((from, at) => String(old[axis][from]) === String(puzzle[axis][at]));
  return 2 * (kept("rows").length + kept("columns").length) > puzzle.rows.length + puzzle.columns.length;
}

export function carriedMarks({ puzzle: old, grid }, puzzle) {
  const [rows, columns] = [origins(old.rows, puzzle.rows), origins(old.columns, puzzle.columns)];
  return mapped(blank(columns.length, rows.length, UNDECIDED), (none, row, column) => grid[rows[row]]?.[columns[column]] ?? none);
}

export const markCount = (grid) => grid.join("").replaceAll(UNDECIDED, "").length;
