// Files on their way in and out.

import { ask, inOwnWords, send } from "./api.js";
import { converse } from "./dialog.js";
import { byId, counted, dismissToast, element, toast } from "./dom.js";
import { MAX_SIDE } from "./grid.js";

const MEGABYTE = 2 ** 20;
const SUGGESTED_SIDE = 25;
const SCAN_SECONDS = 60;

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
  return ask("read", { ...body, partial: true }, signal);
}

/** The one puzzle that was read, or the one that the person picks, with its `marks`, `note` and `mayBeSwapped`. */
export async function chooseFrom({ puzzles, grids, remarks, causes: errors }) {
  const found = (at) =>
    fitting({
      puzzle: puzzles[at],
      marks: grids[at],
      note: remarks[at].map(({ message }) => message).join("; "),
      mayBeSwapped: remarks[at].some(({ kind }) => kind === "axes"),
    });
  if (puzzles.length === 1 && !errors.length) return found(0);
  const label = ({ title, rows, columns }, at) =>
    `${at + 1}. ${title ?? "Untitled"} (${columns.length}×${rows.length})`;
  const list = byId("choice");
  list.replaceChildren(...puzzles.map((puzzle, at) => new Option(label(puzzle, at))));
  const unread = `${counted(errors.length, "puzzle")} could not be read: ${inOwnWords(errors[0])}`;
  byId("unread").textContent = errors.length ? unread : "";
  return converse(byId("choice-dialog"), async () => found(list.selectedIndex));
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
    return { puzzle: { ...repaired, title: file.name.replace(/\.[^.]*$/, "") } };
  });
}

/** The clues in a photo, or a `draft` of them and its `doubt`; null if it shows no grid. */
async function scanned(image) {
  toast("reading the picture…");
  let answer;
  try {
    answer = await ask("scan", { image, time_limit: SCAN_SECONDS });
  } catch (error) {
    if (error.kind === "needs_extra") toast("this service cannot read clues from photos, since it lacks the extra “scan”");
    else if (error.kind === "no_ruled_grid") dismissToast();
    else throw error;
    return null;
  }
  dismissToast();
  const named = ({ axis, index }) => `${axis} ${index}`;
  if (answer.scanned) {
    const fixes = answer.corrections.map((fix) => `; ${named(fix)} looks like ${fix.read.join(" ") || 0}, but only ${fix.clue.join(" ") || 0} gives a solution`);
    return fitting({ puzzle: answer.scanned, note: `the clues were read from the picture${fixes.join("")}` });
  }
  if (!answer.draft) throw new Error(answer.reason);
  const lines = answer.doubtful.map(named).join(", ");
  return { draft: answer.draft, doubt: `${answer.reason}; check ${lines || "the clues"} against the picture` };
}

/** What `chooseFrom` gives, for a file or an image; null if they cancel. `scanning` looks for clues in an image. */
export async function puzzleFrom(file, scanning) {
  const data = await base64(file);
  const isOurs = (await file.slice(0, 1 << 16).text()).includes("Nonogram palette");
  if (isImage(file) && !isOurs) {
    const mayHoldClues = scanning && !file.type.includes("svg");
    return (mayHoldClues && (await scanned(data))) || puzzleFromImage(file, data);
  }
  return chooseFrom(await read({ puzzle: data, encoding: "base64", name: file.name }));
}

export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether a format, as the service lists it, can hold a puzzle. */
export function canHold({ holds }, { palette = {}, givens, rows, columns }) {
  const inks = Object.keys(palette).length;
  const misfits = { square: rows.length !== columns.length, "26-colours": inks > 26 };
  const needs = { colour: inks > 0, givens };
  return Object.keys(needs).every((need) => !needs[need] || holds.includes(need)) && !holds.some((limit) => misfits[limit]);
}

export async function download(puzzle, format) {
  const response = await (format === "pdf"
    ? send("v1/print", { puzzle })
    : send("v1/convert", { puzzle, to: format }));
  const [, name] = response.headers.get("Content-Disposition").match(/.*filename(?:="|\*=UTF-8'')([^"]*)/);
  saveAs(await response.blob(), decodeURIComponent(name));
  const warnings = JSON.parse(response.headers.get("Nonosolve-Warnings") ?? "[]");
  if (warnings.length) toast(`saved, but ${warnings.map(inOwnWords).join("; and ")}`);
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
