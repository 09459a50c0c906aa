// What the service's answers mean to a player.

import { clueText, cluesOfPuzzle } from "./clues.js";
import { counted, sentence } from "./dom.js";
import { withClue } from "./game.js";
import { UNDECIDED, fromZero } from "./grid.js";

const STEP_HEADINGS = { probing: "This takes a what-if", search: "This takes a search" };
const MOST_NAMED = 4;

/** `survey` is what is known of the puzzle's solutions, if anything is yet. */
export function solved({ revealed }, survey) {
  const several = survey?.status === "multiple" ? " It is one of several solutions." : "";
  if (!revealed) return { tone: "good", heading: "Solved", text: `Every row and column fits its clue.${several}`, solved: true };
  return { tone: "info", heading: "A solution", text: `Your own marks are on the shelf, or one Undo away.${several}`, solved: true };
}

export function introduction({ title, author, copyright, license, rows, columns }, survey) {
  if (survey?.status === "unsolvable") return typoVerdict({ rows, columns }, survey);
  const facts = [`${columns.length}×${rows.length}`, author && `by ${author}`, copyright, license].filter(Boolean);
  const advice =
    survey?.status === "multiple"
      ? "These clues have several solutions, so you will have to choose; any of them wins."
      : "Each number is a block of filled cells, in order.";
  return { tone: survey?.status === "multiple" ? "warn" : "plain", heading: title || "Untitled", text: `${facts.join(", ")}. ${advice}` };
}

function typoVerdict(puzzle, { reason, fixes = [], backwards }) {
  const verdict = { tone: "bad", heading: "These clues have no solution" };
  if (backwards) {
    const turned = { [`${backwards}s`]: puzzle[`${backwards}s`].map((clue) => clue.toReversed()) };
    const action = { label: "Turn them round", correct: (whole) => ({ ...whole, ...turned }) };
    return { ...verdict, text: `The ${backwards} clues seem to be written backwards.`, action };
  }
  if (!fixes.length) return { ...verdict, text: sentence(reason) };
  const [typed, meant] = [puzzle, withClue(puzzle, fixes[0])].map(cluesOfPuzzle);
  const { axis, index } = fixes[0];
  const [before, after] = [typed, meant].map((clues) => clueText(clues[`${axis}s`][index - 1]));
  const others = [...new Set(fixes.map((fix) => `${fix.axis} ${fix.index}`))].slice(1, 3);
  const doubt = others.length ? ` If not, look at ${others.join(" and ")}.` : "";
  return {
    ...verdict,
    text: sentence(`${axis} ${index} reads ${before}, and is most likely meant to be ${after}.${doubt}`),
    lines: [{ axis, index: index - 1, tone: "bad" }],
    action: { label: `Correct ${axis} ${index}`, correct: (whole) => withClue(whole, fixes[0]) },
  };
}

/** `cells` are the wrong marks, each with its `value`. */
export function mistakeVerdict(cells) {
  const places = cells.slice(0, MOST_NAMED).map(({ row, column }) => `row ${row + 1}, column ${column + 1}`);
  const more = cells.length > MOST_NAMED ? `; and ${cells.length - MOST_NAMED} more` : "";
  const undone = cells.map((cell) => ({ ...cell, value: UNDECIDED, tone: "bad" }));
  return {
    tone: "bad",
    heading: "There is a mistake",
    text: `No solution fits these marks. Look at ${places.join("; ")}${more}.`,
    marks: undone,
    mistakes: cells,
    action: { label: `Undo ${counted(cells.length, "mark")}`, cells: undone },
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
  if (status === "mistake" && cells.length) return mistakeVerdict(cells);
  if (status === "mistake") return { tone: "bad", heading: "There is a mistake", text, lines: lines("bad") };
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
