// What the service's answers mean to a player.

import { clueText, cluesOfPuzzle } from "./clues.js";
import { counted, sentence } from "./dom.js";
import { creditsOf, sizeOf, titleOf, withClue } from "./game.js";
import { UNDECIDED, fromZero } from "./grid.js";

const STEP_HEADINGS = { probing: "This takes a what-if", search: "This takes a search" };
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

function typoVerdict(puzzle, { reason, fixes = [], miscounts = [], backwards }) {
  const verdict = { tone: "bad", heading: "These clues have no solution" };
  if (backwards) {
    const turned = { [`${backwards}s`]: puzzle[`${backwards}s`].map((clue) => clue.toReversed()) };
    const action = { label: "Turn them round", correct: (whole) => ({ ...whole, ...turned }) };
    return { ...verdict, text: `The ${backwards} clues seem to be written backwards.`, action };
  }
  const counts = miscountSentences(miscounts);
  if (!fixes.length) return { ...verdict, text: counts.join(" ") || sentence(reason) };
  const offers = fixes.map((fix) => correction(puzzle, fix));
  const lines = offers.map(({ line }) => line);
  if (offers.length === 1 && !counts.length) {
    const [{ name, before, after, correct }] = offers;
    const text = sentence(`${name} reads ${before}, and is most likely meant to be ${after}`);
    return { ...verdict, text, lines, action: { label: `Correct ${name}`, correct } };
  }
  const choices = offers.map(({ name, before, after, correct }) => ({ label: `Correct ${name}: ${before} → ${after}`, correct }));
  const text = ["Several corrections fit, and the clues cannot tell which is right; compare them with your source.", ...counts];
  return { ...verdict, text: text.join(" "), lines, choices };
}

function correction(puzzle, fix) {
  const { axis, index } = fix;
  const correct = (whole) => withClue(whole, fix);
  const [before, after] = [puzzle, correct(puzzle)].map((own) => clueText(cluesOfPuzzle(own)[`${axis}s`][index - 1]));
  return { name: `${axis} ${index}`, before, after, correct, line: { axis, index: index - 1, tone: "bad" } };
}

/** One for each axis that may have a line too few or too many. */
function miscountSentences(miscounts) {
  const kinds = new Map(miscounts.map((own) => [`${own.axis} ${own.slip}`, own]));
  return [...kinds.values()].map(({ axis, slip }) => {
    const places = miscounts.filter((own) => own.axis === axis && own.slip === slip).map(({ index }) => String(index));
    const place = `${axis} ${new Intl.ListFormat("en", { type: "disjunction" }).format(places)}`;
    return slip === "missing" ? `A ${axis} may have been left out: it would be ${place}.` : sentence(`${place} may be one too many`);
  });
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
