// Files on their way in and out.

import { ask, send } from "./api.js";
import { converse } from "./dialog.js";
import { byId, element } from "./dom.js";
import { MAX_SIDE } from "./grid.js";

const MAX_FILE_BYTES = 64 * 2 ** 20;
const SUGGESTED_SIDE = 25;

function isImage(file) {
  return /^image\/(png|jpeg|gif|webp|bmp|tiff)$/.test(file.type);
}

function base64(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is past the limit of 64 MB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

function fitting(puzzle) {
  if (Math.max(puzzle.rows.length, puzzle.columns.length) > MAX_SIDE) {
    throw new Error(`this page shows up to ${MAX_SIDE} cells a side; the commands take more`);
  }
  return puzzle;
}

/** The one puzzle, or the one that the person picks; null if they cancel. */
export async function chooseFrom(puzzles) {
  if (puzzles.length === 1) return fitting(puzzles[0]);
  const label = ({ title, rows, columns }, at) =>
    `${at + 1}. ${title ?? "Untitled"} (${columns.length}×${rows.length})`;
  const list = byId("choice");
  list.replaceChildren(...puzzles.map((puzzle, at) => new Option(label(puzzle, at))));
  return converse(byId("choice-dialog"), async () => fitting(puzzles[list.selectedIndex]));
}

/** A width and a height in cells that keep the image's proportions, if the browser can read it. */
async function suggestedSize(file) {
  const square = { width: SUGGESTED_SIDE, height: SUGGESTED_SIDE };
  const { width, height } = await createImageBitmap(file).catch(() => square);
  const scale = Math.min(1, SUGGESTED_SIDE / Math.max(width, height));
  return [width, height].map((pixels) => Math.max(1, Math.round(pixels * scale)));
}

async function puzzleFromImage(file, image) {
  const fields = ["image-width", "image-height", "image-colours"].map(byId);
  [fields[0].value, fields[1].value] = await suggestedSize(file);
  fields[0].max = fields[1].max = MAX_SIDE;
  return converse(byId("image-dialog"), async (signal) => {
    const [width, height, colors] = fields.map((field) => field.valueAsNumber);
    const { repaired } = await ask("make", { image, width, height, colors }, signal);
    if (!repaired) throw new Error("no puzzle with one solution was found in time; try a smaller size");
    return { ...repaired, title: file.name.replace(/\.[^.]*$/, "") };
  });
}

/** The puzzle in a file, or one made from an image; null if the person cancels. */
export async function puzzleFrom(file) {
  const data = await base64(file);
  if (isImage(file)) return puzzleFromImage(file, data);
  const { puzzles } = await ask("read", { puzzle: data, encoding: "base64", name: file.name });
  return chooseFrom(puzzles);
}

export async function download(puzzle, format) {
  const response = await (format === "pdf"
    ? send("v1/print", { puzzle })
    : send("v1/convert", { puzzle, to: format }));
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call `open` with each file that is dropped on the page, or picked after `pickFile`. */
export function watchFiles(open) {
  const picker = byId("file");
  picker.onchange = () => {
    if (picker.files.length) open(picker.files[0]);
    picker.value = "";
  };
  const veil = (shown) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    veil(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || veil(false));
  addEventListener("drop", (event) => {
    veil(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

export function pickFile() {
  byId("file").click();
}
