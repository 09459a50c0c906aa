// Which lines have marks that their clue can no longer fit.

import { EMPTY, UNDECIDED, transposed } from "./grid.js";

/** Place p is the boundary before cell p. `reached` has those that the blocks so far can reach. */
function canFit(clue, line) {
  const could = (at, symbol) => line[at] === symbol || line[at] === UNDECIDED;
  const acrossGaps = (reached) => {
    for (let at = 0; at < line.length; at++) reached[at + 1] ||= reached[at] && could(at, EMPTY);
    return reached;
  };
  let reached = acrossGaps([true]);
  clue.forEach(([length, ink], block) => {
    const needsGap = clue[block - 1]?.[1] === ink;
    const ends = [];
    for (let at = 0, room = 0; at < line.length; at++) {
      room = could(at, ink) ? room + 1 : 0;
      const start = at + 1 - length;
      ends[at + 1] = room >= length && (needsGap ? reached[start - 1] && could(start - 1, EMPTY) : reached[start]);
    }
    reached = acrossGaps(ends);
  });
  return Boolean(reached[line.length]);
}

let known = new Map(); // for the last grid, since a stroke changes few lines

/** An untouched line is left alone, since its clue is then at fault and not the player. */
export function brokenLines(clues, grid) {
  const before = known;
  known = new Map();
  const along = (axis, lines) =>
    lines.flatMap((line, index) => {
      const clue = clues[`${axis}s`][index];
      const key = `${clue} ${line}`;
      known.set(key, before.get(key) ?? (!/[^?]/.test(line) || canFit(clue, line)));
      return known.get(key) ? [] : [{ axis, index, tone: "bad", broken: true }];
    });
  return [...along("row", grid), ...along("column", transposed(grid))];
}
