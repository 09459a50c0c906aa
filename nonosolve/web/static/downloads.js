// Files on their way out.

import { inOwnWords, send } from "./api.js";
import { element, toast } from "./dom.js";
import { CREDITS } from "./drawing.js";

/** What is offered before the service's formats, each with its request. */
export const PRINTS = [
  { name: "pdf", label: "PDF to print", printing: {} },
  { name: "pdf-without-answer", label: "PDF without the answer", printing: { answers: false }, hidesTitle: true },
  { name: "html", label: "Page to play (.html)", printing: { to: "html" } },
];
const PLAIN_NAMES = { goal: "picture", license: "licence" };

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

/** What a file in that format lacks, if anything. */
function lossIn({ holds }, puzzle) {
  const lost = [...CREDITS, "goal"].filter((key) => puzzle[key] && !holds.includes(key)).map((key) => `the ${PLAIN_NAMES[key] ?? key}`);
  return lost.length ? [`this kind of file has no room for ${new Intl.ListFormat("en", { type: "disjunction" }).format(lost)}`] : [];
}

/** `doubt` is any reason to think that the puzzle is unfit. The service checks only what shows an answer. */
export async function download(puzzle, format, doubt) {
  const { printing } = format;
  const printed = format.hidesTitle ? { ...puzzle, title: undefined } : puzzle;
  const response = await (printing ? send("v1/print", { puzzle: printed, ...printing }) : send("v1/convert", { puzzle, to: format.name }));
  const [, name] = response.headers.get("Content-Disposition").match(/.*filename(?:="|\*=UTF-8'')([^"]*)/);
  saveAs(await response.blob(), decodeURIComponent(name));
  const warnings = printing ? JSON.parse(response.headers.get("Nonosolve-Warnings") ?? "[]").map(inOwnWords) : lossIn(format, puzzle);
  if (doubt && format.hidesTitle) warnings.unshift(doubt);
  if (warnings.length) toast(`saved, but ${warnings.join("; and ")}`);
}
