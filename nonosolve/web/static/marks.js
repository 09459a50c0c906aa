// Carrying a player's marks over to corrected clues, which may have a line more or fewer.

import { UNDECIDED, blank, mapped } from "./grid.js";

/** From 0 for equal clues to under 1, the cost of a line that is added or taken out. */
function difference(one, other) {
  if (String(one) === String(other)) return 0;
  const shared = one.filter((block) => other.some((own) => String(own) === String(block))).length;
  return 0.95 - (0.4 * shared) / Math.max(one.length, other.length);
}

/** For each of the new clues, the place of its line among the old ones, by the fewest edits. */
function origins(old, clues) {
  let best = [...Array(old.length + 1).keys()].map((cost) => ({ cost }));
  clues.forEach((clue, at) => {
    const next = [{ cost: at + 1 }];
    old.forEach((own, from) => {
      const ways = [
        { cost: best[from].cost + difference(own, clue), pair: { at, from, before: best[from].pair } },
        { ...best[from + 1], cost: best[from + 1].cost + 1 },
        { ...next[from], cost: next[from].cost + 1 },
      ];
      next.push(ways.reduce((one, other) => (other.cost < one.cost ? other : one)));
    });
    best = next;
  });
  const places = clues.map(() => undefined);
  for (let { pair } = best.at(-1); pair; pair = pair.before) places[pair.at] = pair.from;
  return places;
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
