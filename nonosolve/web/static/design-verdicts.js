// What the service's answers mean to someone who is drawing.

import { counted, sentence } from "./dom.js";
import { fromZero } from "./grid.js";

const GRADES = {
  easy: "Easy: steps are always in sight",
  medium: "Medium: some steps take finding",
  hard: "Hard: most steps take finding",
  expert: "Expert: it needs what-ifs",
};

const GUESSING = { line: ", with no guessing", probing: ", which takes what-ifs", search: ", which takes guessing" };

export const BLANK = {
  tone: "plain",
  heading: "Draw something",
  text: "The clues follow as you draw, and so does the verdict on whether they have one solution.",
};

export const CHECKING = { tone: "plain", heading: "Checking…", text: "This one takes some thought." };

export function difficultyText({ grade }) {
  return GRADES[grade] ?? "No grade: it needs trial and error";
}

export function auditVerdict({ status, difficulty, ambiguous, unsettled, stalled, reason }) {
  if (status === "unique") {
    const repairable = Boolean(difficulty) && difficulty.tier !== "line";
    const text = `The clues describe this picture and no other.${repairable ? " Line logic stalls at the highlighted cells; a repair mends that." : ""}`;
    const marks = fromZero(stalled).map((cell) => ({ ...cell, tone: "info" }));
    return { tone: "good", heading: "One solution", text, difficulty, repairable, marks };
  }
  if (status !== "multiple") {
    const text = `${sentence(reason ?? "the time limit ran out")} Larger blocks are easier to settle.`;
    return { tone: "plain", heading: "Undecided", text, repairable: true };
  }
  const marks = fromZero(ambiguous).map((cell) => ({ ...cell, tone: "warn" }));
  const more = unsettled.length ? " Time ran out, so there may be more." : "";
  return {
    tone: "warn",
    heading: "More than one solution",
    text: `The clues leave the ${counted(marks.length, "highlighted cell")} open.${more}`,
    marks,
    repairable: true,
  };
}

export function repairVerdict({ status, edits, givens, repaired, difficulty, reason }) {
  if (status === "unchanged") {
    return { tone: "good", heading: "Nothing to repair", text: "It has one solution already.", repairable: true };
  }
  if (status !== "repaired") {
    const text = `${sentence(reason ?? "the time limit ran out")} Try another way, or edit by hand.`;
    return { tone: "bad", heading: "No repair found", text, repairable: true };
  }
  const changed = fromZero(edits).map((edit) => ({ ...edit, value: edit.to }));
  const given = fromZero(givens).map(({ row, column }) => ({ row, column }));
  const steps = [
    changed.length && `changing ${counted(changed.length, "cell")}`,
    given.length && `giving ${counted(given.length, "cell")} away`,
  ];
  return {
    tone: "info",
    heading: "Proposed repair",
    text: sentence(`${steps.filter(Boolean).join(" and ")}, as highlighted, leaves one solution${GUESSING[difficulty?.tier] ?? ""}`),
    difficulty,
    marks: [...changed, ...given].map((cell) => ({ ...cell, tone: "info" })),
    proposal: repaired,
  };
}
