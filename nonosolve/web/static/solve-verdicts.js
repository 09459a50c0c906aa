// What the service's answers mean to a player.

import { counted, sentence } from "./dom.js";
import { creditsOf, sizeOf, titleOf } from "./game.js";
import { UNDECIDED, fromZero } from "./grid.js";
import { lineIn, stepVerdict } from "./hint-verdicts.js";
import { typoVerdict } from "./typo-verdicts.js";

const MOST_NAMED = 4;

/** `survey` is what is known of the puzzle's solutions, if anything is yet. */
export function solved({ puzzle, revealed, secret }, survey) {
  const several = survey?.status === "multiple" ? " It is one of several solutions." : "";
  const named = secret && puzzle.title ? `The picture is “${puzzle.title}”. ` : "";
  if (!revealed) return { tone: "good", heading: "Solved", text: `${named}Every row and column fits its clue.${several}`, solved: true };
  return { tone: "info", heading: "A solution", text: `Any marks of your own are on the shelf.${several}`, solved: true };
}

export function introduction(game, survey) {
  if (survey?.status === "unsolvable") return typoVerdict(game.puzzle, survey);
  const facts = [sizeOf(game.puzzle), ...creditsOf(game.puzzle)];
  const advice =
    survey?.status === "multiple"
      ? "These clues have several solutions, so you will have to choose; any of them wins."
      : "Each number is a block of filled cells, in order.";
  return { tone: survey?.status === "multiple" ? "warn" : "plain", heading: titleOf(game), text: `${facts.join(", ")}. ${advice}` };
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
  const { status, reason, cells } = answer;
  const text = sentence(reason);
  if (status === "step") return stepVerdict(answer);
  if (status === "mistake" && cells.length) return mistakeVerdict(fromZero(cells));
  if (status === "mistake") return { tone: "bad", heading: "There is a mistake", text, lines: lineIn(answer, "bad") };
  return status === "ambiguous" ? { tone: "warn", heading: "A free choice", text } : noAnswer(answer);
}

/** A check tells of mistakes, but keeps the next step to itself. */
export function checkVerdict(answer) {
  if (answer.status !== "step" && answer.status !== "ambiguous") return hintVerdict(answer);
  return { tone: "good", heading: "No mistakes so far", text: "Your marks can still lead to a solution." };
}
