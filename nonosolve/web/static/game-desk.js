// The desk on which a game is played, in Solve and in the page that needs no service.

import { cluesOfPuzzle, linesMet } from "./clues.js";
import { Desk } from "./desk.js";
import { brokenLines } from "./fitting.js";
import { coloursOf, inksOf } from "./game.js";
import { UNDECIDED } from "./grid.js";

/** `hooks` are those of a desk's mode, such as `changed`. */
export function gameDesk(root, history, hooks) {
  return new Desk(root, history, {
    blank: UNDECIDED,
    emptyLabel: "✕ Cross",
    likeOnly: true,
    isLocked: ({ row, column }) => (history.state.puzzle.givens?.[row][column] ?? UNDECIDED) !== UNDECIDED,
    ...hooks,
  });
}

/** A solved game shows only its picture. */
export function showGame(desk, subject, { solved, marks, lines = [] }) {
  const { puzzle, grid } = desk.history.state;
  const clues = cluesOfPuzzle(puzzle);
  const aids = solved ? {} : { givens: puzzle.givens, met: linesMet(clues, grid), crosses: true };
  const stressed = solved ? lines : [...brokenLines(clues, grid), ...lines];
  desk.show({ subject, grid, clues, colours: coloursOf(puzzle), marks, lines: stressed, ...aids }, inksOf(puzzle));
}
