// A drawing, and its translation to and from a puzzle in JSON.
//
// A drawing has a `grid` of palette letters, a `palette`, a `background`, `credits`, and `givens`:
// a grid that is `?` except where the player is given the cell. In a drawing black is a letter
// like any other; one that uses nothing else makes a black-and-white puzzle.

import { cluesOfGrid } from "./clues.js";
import { BLACK, EMPTY, MAX_SIDE, UNDECIDED, blank, isGrid, mapped, replaced, resized } from "./grid.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEF";
export const CREDITS = ["title", "author", "copyright", "license", "catalogue", "description"];
const BLACK_RGB = "#000000";
const STARTING_PALETTE = { k: BLACK_RGB, r: "#d6403a", y: "#f2b632", g: "#3d9a5b", b: "#2f6fce" };

export function newDrawing(width, height) {
  return {
    grid: blank(width, height, EMPTY),
    givens: blank(width, height, UNDECIDED),
    palette: STARTING_PALETTE,
    background: "#ffffff",
    credits: {},
  };
}

/** The drawing, or null if it is none. The first release could store `#` for black, which is mended. */
export function mendedDrawing(drawing) {
  const { grid, givens, background, credits } = drawing;
  if (!(isGrid(grid) && isGrid(givens) && drawing.palette && background && credits)) return null;
  if (givens.length !== grid.length || givens[0].length !== grid[0].length) return null;
  const stray = grid.some((row) => row.includes(BLACK));
  const { letter, palette } = stray ? withColour(drawing.palette, BLACK_RGB) : drawing;
  const mended = { ...drawing, grid: stray ? replaced(grid, BLACK, letter) : grid, palette };
  return [...mended.grid.join("")].every((cell) => cell === EMPTY || cell in palette) ? withKnownInks(mended) : null;
}

export function isBlank({ grid }) {
  return !/[^.]/.test(grid.join(""));
}

export function hasGivens({ givens }) {
  return /[^?]/.test(givens.join(""));
}

const inked = (grid) => grid.join("").replaceAll(EMPTY, "").length;

/** The whole picture: what is in view, over what a smaller size has cut off and left in `beyond`. */
function wholeOf(drawing, room = 0) {
  const { grid, beyond = drawing } = drawing;
  const sides = [Math.max(grid[0].length, beyond.grid[0].length), Math.max(grid.length, beyond.grid.length)];
  const [width, height] = sides.map((side) => Math.min(MAX_SIDE, side + room));
  const whole = (part, symbol) =>
    mapped(resized(beyond[part], width, height, symbol), (cell, row, column) => drawing[part][row]?.[column] ?? cell);
  return { grid: whole("grid", EMPTY), givens: whole("givens", UNDECIDED) };
}

function inView(whole, width, height) {
  return { grid: resized(whole.grid, width, height, EMPTY), givens: resized(whole.givens, width, height, UNDECIDED), beyond: whole };
}

/** The changes for another size. What no longer fits waits until there is room again. */
export function withSize(drawing, width, height) {
  return inView(wholeOf(drawing), width, height);
}

/** The size that shows all of the picture, if a part of it is out of view. */
export function sizeForAll(drawing) {
  const whole = wholeOf(drawing);
  if (!losesInk(whole, drawing)) return null;
  const ends = whole.grid.map((row) => row.replace(/\.+$/, "").length);
  return [Math.max(drawing.grid[0].length, ...ends), Math.max(drawing.grid.length, ends.findLastIndex(Boolean) + 1)];
}

function losesInk(drawing, changes) {
  return inked(changes.grid) < inked(drawing.grid);
}

/** The changes that move the whole picture, or null at an edge. One that is cut off may be cut further. */
export function shifted(drawing, down, across) {
  const isCut = losesInk(wholeOf(drawing), drawing);
  const whole = isCut ? wholeOf(drawing, Math.max(down, across, 0)) : drawing;
  const moved = (cells, symbol) => mapped(cells, (_, row, column) => cells[row - down]?.[column - across] ?? symbol);
  const after = { grid: moved(whole.grid, EMPTY), givens: moved(whole.givens, UNDECIDED) };
  return losesInk(whole, after) ? null : inView(after, drawing.grid[0].length, drawing.grid.length);
}

export function withoutColour(drawing, letter) {
  const rest = Object.entries(drawing.palette).filter(([own]) => own !== letter);
  return withKnownInks({ ...drawing, palette: Object.fromEntries(rest) });
}

/** A letter that has left the palette must not wait out of view, since the next colour gets it. */
function withKnownInks(drawing) {
  const known = (grid) => mapped(grid, (cell) => (cell in drawing.palette ? cell : EMPTY));
  const { grid, beyond } = drawing;
  return { ...drawing, grid: known(grid), ...(beyond && { beyond: { ...beyond, grid: known(beyond.grid) } }) };
}

/** The letter for a colour, and a palette that has it; null once all the letters are taken. */
export function withColour(palette, colour) {
  const letter =
    Object.keys(palette).find((known) => palette[known] === colour) ??
    [...LETTERS].find((free) => !(free in palette));
  return letter ? { letter, palette: { ...palette, [letter]: colour } } : null;
}

/** The grid, clues, givens and colours in use, with `#` for black if there is no other ink. */
export function sceneOf(drawing) {
  const used = Object.keys(drawing.palette).filter((ink) => drawing.grid.some((row) => row.includes(ink)));
  const plain = used.length === 0 || (used.length === 1 && drawing.palette[used[0]] === BLACK_RGB);
  const grid = plain && used.length ? replaced(drawing.grid, used[0], BLACK) : drawing.grid;
  const palette = plain ? null : Object.fromEntries(used.map((ink) => [ink, drawing.palette[ink]]));
  // A given cell follows the picture when it is painted over.
  const follow = (cell, row, column) => (cell === UNDECIDED ? cell : grid[row][column]);
  return {
    grid,
    palette,
    clues: cluesOfGrid(grid),
    givens: hasGivens(drawing) ? mapped(drawing.givens, follow) : null,
    colours: { [EMPTY]: drawing.background, [BLACK]: BLACK_RGB, ...palette },
  };
}

export function puzzleOf(drawing) {
  const { grid, palette, clues, givens } = sceneOf(drawing);
  const written = (clue) => (palette ? clue : clue.map(([length]) => length));
  return {
    ...drawing.credits,
    rows: clues.rows.map(written),
    columns: clues.columns.map(written),
    background: drawing.background,
    goal: grid,
    ...(palette && { palette }),
    ...(givens && { givens }),
  };
}

/** The drawing of a puzzle that has a goal. A black-and-white one keeps the `spare` colours. */
export function drawingOf(puzzle, spare = STARTING_PALETTE) {
  const inColour = Object.keys(puzzle.palette ?? {}).length > 0;
  const { letter, palette } = inColour ? puzzle : (withColour(spare, BLACK_RGB) ?? withColour({}, BLACK_RGB));
  return {
    grid: inColour ? puzzle.goal : replaced(puzzle.goal, BLACK, letter),
    givens: puzzle.givens ?? blank(puzzle.columns.length, puzzle.rows.length, UNDECIDED),
    palette,
    background: puzzle.background ?? "#ffffff",
    credits: Object.fromEntries(CREDITS.filter((key) => puzzle[key]).map((key) => [key, puzzle[key]])),
  };
}
