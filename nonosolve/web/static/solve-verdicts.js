// What the service's answers mean to a player.

import { counted, sentence } from "./dom.js";
import { UNDECIDED, fromZero } from "./grid.js";

const STEP_HEADINGS = { probing: "This takes a what-if", search: "This takes a search" };

export const SOLVED = { tone: "good", heading: "Solved", text: "Every row and column fits its clue.", solved: true };

export function introduction({ title, author, rows, columns }) {
  const by = author ? `, by ${author}` : "";
  return {
    tone: "plain",
    heading: title || "Untitled",
    text: `${columns.length}×${rows.length}${by}. Each number is a block of filled cells, in order.`,
  };
}

export function noAnswer({ status, reason }) {
  const heading = status === "unsolvable" ? "These clues have no solution" : "Undecided";
  return { tone: status === "unsolvable" ? "bad" : "plain", heading, text: sentence(reason) };
}

export function hintVerdict(answer) {
  const { status, reason, logic, line } = answer;
  const cells = fromZero(answer.cells);
  const text = sentence(reason);
  const lines = (tone) => (line ? [{ axis: line.axis, index: line.index - 1, tone }] : []);
  const offer = (label, changes) => (changes.length ? { label, cells: changes } : null);
  if (status === "done") return SOLVED;
  if (status === "mistake") {
    const undone = cells.map((cell) => ({ ...cell, value: UNDECIDED, tone: "bad" }));
    const action = offer(`Undo ${counted(cells.length, "mark")}`, undone);
    return { tone: "bad", heading: "There is a mistake", text, marks: undone, lines: lines("bad"), action };
  }
  if (status !== "step" && status !== "ambiguous") return noAnswer(answer);
  const tone = status === "step" ? "info" : "warn";
  return {
    tone,
    heading: status === "step" ? (STEP_HEADINGS[logic] ?? "Next step") : "A free choice",
    text,
    marks: cells.map((cell) => ({ ...cell, tone })),
    lines: lines(tone),
    action: offer(`Mark ${counted(cells.length, "cell")}`, cells),
  };
}

/** A check tells of mistakes, but keeps the next step to itself. */
export function checkVerdict(answer) {
  if (answer.status !== "step" && answer.status !== "ambiguous") return hintVerdict(answer);
  return { tone: "good", heading: "No mistakes so far", text: "Your marks can still lead to a solution." };
}
