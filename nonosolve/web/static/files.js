// Files on their way in.

import { ask, inOwnWords } from "./api.js";
import { converse } from "./dialog.js";
import { byId, counted, element, sentence } from "./dom.js";
import { typedClues } from "./game.js";
import { MAX_SIDE } from "./grid.js";

const MEGABYTE = 2 ** 20;
const SUGGESTED_SIDE = 25;
const SCAN_SECONDS = 60;
const NO_CLUES = {
  no_ruled_grid: "no grid with clues was found in this picture",
  needs_extra: "this service cannot read clues from photos, since it lacks the extra “scan”",
};

const isSvg = (file) => file.type === "image/svg+xml";

function isImage(file) {
  return /^image\/(png|jpeg|gif|webp|avif|bmp|tiff|svg\+xml)$/.test(file.type);
}

async function base64(file) {
  // In a request, three bytes take four.
  const most = Math.floor(((await ask("health")).max_bytes * 0.75) / MEGABYTE * 10 - 0.1) / 10;
  if (file.size > most * MEGABYTE) throw new Error(`${file.name} is past this service's limit of ${most} MB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

function fitting(found) {
  if (Math.max(found.puzzle.rows.length, found.puzzle.columns.length) > MAX_SIDE) {
    throw new Error(`this page shows up to ${MAX_SIDE} cells a side`);
  }
  return found;
}

export function read(body, signal) {
  return ask("read", { ...body, partial: true, likeliest: true }, signal);
}

/** The one puzzle that was read, or the one that the person picks, with its `marks`, `note` and `axes`. */
export async function chooseFrom({ puzzles, grids, notes, errors }) {
  const found = (at) =>
    fitting({
      puzzle: puzzles[at],
      marks: grids[at],
      note: notes[at].filter(({ kind }) => kind !== "axes").map(({ message }) => message).join("; "),
      axes: notes[at].find(({ kind }) => kind === "axes")?.message,
    });
  if (puzzles.length === 1 && !errors.length) return found(0);
  // The puzzles keep the numbers that they have in the file.
  const numbers = [...puzzles, ...errors].map((_, at) => at + 1).filter((n) => !errors.some(({ puzzle }) => puzzle === n));
  const label = ({ title, rows, columns }, at) =>
    `${numbers[at]}. ${title ?? "Untitled"} (${columns.length}×${rows.length})`;
  const list = byId("choice");
  list.replaceChildren(...puzzles.map((puzzle, at) => new Option(label(puzzle, at))));
  const unread = errors.map(({ puzzle, cause }) => `${puzzle}. ${inOwnWords(cause)}`);
  byId("unread").textContent = errors.length ? [`${counted(errors.length, "puzzle")} could not be read:`, ...unread].join("\n") : "";
  return converse(byId("choice-dialog"), async () => found(list.selectedIndex));
}

/** A width and a height in cells that keep the image's proportions, if the browser can read it. */
async function suggestedSize(file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  await image.decode().catch(() => {});
  URL.revokeObjectURL(image.src);
  const sides = image.naturalWidth && image.naturalHeight ? [image.naturalWidth, image.naturalHeight] : [SUGGESTED_SIDE, SUGGESTED_SIDE];
  const scale = SUGGESTED_SIDE / Math.max(...sides);
  // Small pixel art keeps its size, but an SVG has none of its own.
  return sides.map((pixels) => Math.max(1, Math.round(pixels * (isSvg(file) ? scale : Math.min(1, scale)))));
}

/** `why` says what led here, if it was not the person's wish. */
async function puzzleFromImage(file, image, why) {
  const fields = ["image-width", "image-height", "image-colours"].map(byId);
  [fields[0].value, fields[1].value] = await suggestedSize(file);
  fields[0].max = fields[1].max = MAX_SIDE;
  byId("image-why").textContent = why ? `${sentence(why)} You can make a new puzzle from it instead.` : "";
  return converse(byId("image-dialog"), async (signal) => {
    const [width, height, colors] = fields.map((field) => field.valueAsNumber);
    const { repaired, warnings } = await ask("make", { image, width, height, colors }, signal);
    if (!repaired) throw new Error("no puzzle with one solution was found in time; try a smaller size");
    return { puzzle: { ...repaired, title: file.name.replace(/\.[^.]*$/, "") }, note: warnings.join("; ") };
  });
}

/** The `reading` of a photo, to be mended; and if it is sure, the `puzzle` and its `note`. */
function inPhoto(photo, { scanned, corrections, draft, doubtful, reason, warnings }) {
  if (!scanned && !draft) throw new Error(reason);
  if (!scanned) return { reading: { photo, text: draft, doubtful, reason } };
  const written = (clue) => clue.join(" ") || 0;
  const fixes = corrections.map(({ axis, index, read, clue }) => `; ${axis} ${index} looks like ${written(read)}, but it must be ${written(clue)}`);
  const note = `the clues were read from the picture${[fixes.join(""), ...warnings].join("; ")}`;
  return fitting({ puzzle: scanned, note, reading: { photo, text: typedClues(scanned), doubtful: corrections, reason: note } });
}

/** What `chooseFrom` or `inPhoto` gives; null if they cancel. `scanning` looks for clues in an image. */
export async function puzzleFrom(file, scanning, signal) {
  const data = await base64(file);
  const isOurs = (await file.slice(0, 1 << 16).text()).includes("Nonogram palette");
  if (!isImage(file) || isOurs) return chooseFrom(await read({ puzzle: data, encoding: "base64", name: file.name }, signal));
  if (!scanning || isSvg(file)) return puzzleFromImage(file, data);
  try {
    return inPhoto(file, await ask("scan", { image: data, time_limit: SCAN_SECONDS }, signal));
  } catch (error) {
    if (!(error.kind in NO_CLUES)) throw error;
    return puzzleFromImage(file, data, NO_CLUES[error.kind]);
  }
}

/** Call `open` with each file that is dropped or pasted on the page, or picked after `pickFile`. */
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
  addEventListener("paste", ({ clipboardData: { files, types } }) => {
    // Copied cells and paragraphs come with a picture of themselves, which is not what was meant.
    if (files.length && !types.includes("text/plain") && !document.querySelector("dialog[open]")) open(files[0]);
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
