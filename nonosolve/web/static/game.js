// A game: a `puzzle` in JSON and the player's `grid`. It may also have:
//
// - `note`, on how the clues were read; `axes`, if the reader chose which list is the rows; and
//   `swapped`, if the player chose otherwise;
// - `text`, the clues as they were pasted;
// - `secret`, if the title is hidden until the win;
// - `revealed`, if the grid is a solution that the player asked for.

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

/** The second release stored one note, with the command's advice after each remark. */
function withoutAdvice(game) {
  if (!game.note?.includes("; --")) return game;
  const [chosen, axes] = game.note.match(/([^;]*); --first [^;]*(?:; )?/) ?? [""];
  return { ...game, note: game.note.replace(chosen, "").replace(/; --[^;]*/g, ""), axes: axes?.trim() };
}

export const sizeOf = ({ rows, columns }) => `${columns.length}×${rows.length}`;

export const creditsOf = ({ author, copyright, license }) => [author && `by ${author}`, copyright, license].filter(Boolean);

export function titleOf(game) {
  return game.secret && !isWon(game) ? "Mystery picture" : game.puzzle.title || "Untitled";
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

/** A player need not cross out the cells that are left over. */
export function isWon({ puzzle, grid }) {
  const { rows, columns } = linesMet(cluesOfPuzzle(puzzle), grid);
  return [...rows, ...columns].every(Boolean);
}

export function withAxesSwapped({ puzzle, grid, swapped }) {
  const givens = puzzle.givens && { givens: transposed(puzzle.givens) };
  const turned = { ...puzzle, rows: puzzle.columns, columns: puzzle.rows, ...givens };
  return { puzzle: turned, grid: transposed(grid), text: undefined, swapped: !swapped };
}

/** The puzzle with the clues of `typed`. Its credits and colours stay, and its givens if they still fit. */
export function withClues(puzzle, typed) {
  const palette = (typed.palette || puzzle.palette) && { ...typed.palette, ...puzzle.palette };
  const givens = sizeOf(typed) === sizeOf(puzzle) ? puzzle.givens : undefined;
  return { ...typed, ...puzzle, rows: typed.rows, columns: typed.columns, palette, givens };
}

export function typedClues(puzzle) {
  const { rows, columns } = cluesOfPuzzle(puzzle);
  return ["rows", ...rows.map(clueText), "", "columns", ...columns.map(clueText)].join("\n");
}
