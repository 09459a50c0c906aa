// Clues for display: each is a list of [length, symbol]. Every verdict comes from the service.

import { BLACK, transposed } from "./grid.js";

function runsOf(line) {
  return (line.match(/([^.?])\1*/g) ?? []).map((run) => [run.length, run[0]]);
}

export function cluesOfGrid(grid) {
  return { rows: grid.map(runsOf), columns: transposed(grid).map(runsOf) };
}

export function cluesOfPuzzle(puzzle) {
  const paired = (clue) => clue.map((block) => (Array.isArray(block) ? block : [block, BLACK]));
  return { rows: puzzle.rows.map(paired), columns: puzzle.columns.map(paired) };
}

/** For each line, whether the grid's runs already read as its clue. */
export function linesMet(clues, grid) {
  const found = cluesOfGrid(grid);
  const met = (axis) => clues[axis].map((clue, at) => String(clue) === String(found[axis][at]));
  return { rows: met("rows"), columns: met("columns") };
}

export function clueText(clue) {
  return clue.map(([length, symbol]) => length + (symbol === BLACK ? "" : symbol)).join(" ") || "0";
}
