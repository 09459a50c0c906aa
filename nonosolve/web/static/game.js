// A game: a `puzzle` in JSON and the player's `grid`. It may also have the reader's `note`
// with `mayBeSwapped`, the `text` that was pasted, and `revealed`, if the grid is a solution that the player asked for.

import { clueText, cluesOfPuzzle, linesMet } from "./clues.js";
import { BLACK, EMPTY, UNDECIDED, blank, isGrid, mapped, transposed } from "./grid.js";

export function inksOf({ palette }) {
  return Object.keys(palette ?? {}).length ? palette : { [BLACK]: "#000000" };
}

export function coloursOf(puzzle) {
  return { [EMPTY]: puzzle.background ?? "#ffffff", ...inksOf(puzzle) };
}

export function mendedGame(game) {
  const { rows, columns } = cluesOfPuzzle(game.puzzle);
  return isGrid(game.grid) && game.grid.length === rows.length && game.grid[0].length === columns.length ? withoutAdvice(game) : null;
}

/** The second release stored a note with the command's advice, which also stood for `mayBeSwapped`. */
function withoutAdvice(game) {
  if (!game.note || "mayBeSwapped" in game) return game;
  return { ...game, note: game.note.replace(/; --[^;]*/g, ""), mayBeSwapped: game.note.includes("; --first ") };
}

/** Given cells stand whatever the `marks` say, and a mark in an ink that the puzzle lacks goes. */
export function newGame(source, marks) {
  const puzzle = { ...source };
  delete puzzle.goal;
  const start = puzzle.givens ?? blank(puzzle.columns.length, puzzle.rows.length, UNDECIDED);
  const colours = coloursOf(puzzle);
  const kept = (given, row, column) => (given === UNDECIDED && marks[row][column] in colours ? marks[row][column] : given);
  return { puzzle, grid: marks ? mapped(start, kept) : start };
}

/** Whether two puzzles are one, but for some corrected clues. */
export function isCorrection(old, puzzle) {
  if (old.rows.length !== puzzle.rows.length || old.columns.length !== puzzle.columns.length) return false;
  const [before, after] = [old, puzzle].map(({ rows, columns }) => [...rows, ...columns].map(String));
  return 2 * before.filter((clue, at) => clue === after[at]).length > before.length;
}

/** A player need not cross out the cells that are left over. */
export function isWon({ puzzle, grid }) {
  const { rows, columns } = linesMet(cluesOfPuzzle(puzzle), grid);
  return [...rows, ...columns].every(Boolean);
}

export function swapped({ puzzle, grid }) {
  const givens = puzzle.givens && { givens: transposed(puzzle.givens) };
  return { puzzle: { ...puzzle, rows: puzzle.columns, columns: puzzle.rows, ...givens }, grid: transposed(grid), text: undefined };
}

export function withClue(puzzle, { axis, index, clue }) {
  return { ...puzzle, [`${axis}s`]: puzzle[`${axis}s`].with(index - 1, clue) };
}

export function typedClues(puzzle) {
  const { rows, columns } = cluesOfPuzzle(puzzle);
  return ["rows", ...rows.map(clueText), "", "columns", ...columns.map(clueText)].join("\n");
}
