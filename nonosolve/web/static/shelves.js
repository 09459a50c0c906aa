// The shelf of each mode, and the file that holds them both.

import { counted } from "./dom.js";
import { mendedDrawing } from "./drawing.js";
import { mendedGame } from "./game.js";
import { Shelf } from "./shelf.js";
import { attempt } from "./storage.js";

const FORMAT = "nonosolve shelf";
const VERSION = 1;
const HEAD_BYTES = 100;

export const shelves = {
  design: new Shelf("nonosolve.design", mendedDrawing),
  solve: new Shelf("nonosolve.solve", mendedGame),
};

/** Each piece is kept as its text, so that one which cannot be read travels too. */
export function shelfFile() {
  const pieces = Object.entries(shelves).map(([mode, shelf]) => [mode, shelf.texts()]);
  const content = { format: FORMAT, version: VERSION, ...Object.fromEntries(pieces) };
  return new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
}

export async function isShelfFile(file) {
  return new RegExp(`"format":\\s*"${FORMAT}"`).test(await file.slice(0, HEAD_BYTES).text());
}

/** Add a file's pieces to the shelves, and say what came of it. */
export async function restoreShelves(file) {
  const text = await file.text();
  const content = attempt(() => JSON.parse(text), {});
  if (content.version > VERSION) throw new Error(`${file.name} is from a newer nonosolve; upgrade this one`);
  const isTexts = (list) => Array.isArray(list) && list.every((piece) => typeof piece === "string");
  if (!(isTexts(content.design) && isTexts(content.solve))) throw new Error(`${file.name}: this shelf is damaged`);
  const added = attempt(() => [shelves.design.restore(content.design), shelves.solve.restore(content.solve)]);
  if (!added) throw new Error("this browser's storage is full or switched off, so not all of the file is on the shelf");
  if (!added.some(Boolean)) return "everything in this file is on the shelf already";
  return `${counted(added[0], "drawing")} and ${counted(added[1], "game")} were added to the shelf`;
}
