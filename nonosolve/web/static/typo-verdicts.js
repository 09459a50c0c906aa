// What to offer a player whose clues have no solution.

import { clueText, cluesOfPuzzle } from "./clues.js";
import { sentence } from "./dom.js";

export function typoVerdict(puzzle, { reason, fixes = [], miscounts = [], backwards }) {
  const verdict = { tone: "bad", heading: "These clues have no solution" };
  if (backwards) {
    const turned = { [`${backwards}s`]: puzzle[`${backwards}s`].map((clue) => clue.toReversed()) };
    const action = { label: "Turn them round", correct: (whole) => ({ ...whole, ...turned }) };
    return { ...verdict, text: `The ${backwards} clues seem to be written backwards.`, action };
  }
  const likely = miscounts.filter((own) => own.likely);
  if (!likely.length && !fixes.length) return { ...verdict, text: sentence(reason) };
  const offers = [...likely, ...fixes, ...miscounts.filter((own) => !own.likely)].map((change) => offer(puzzle, change));
  const lines = offers.slice(0, likely.length || fixes.length).flatMap(({ line }) => line ?? []);
  if (offers.length === 1) {
    const [{ short, words, correct }] = offers;
    return { ...verdict, text: sentence(words), lines, action: { label: short, correct } };
  }
  const text = "Several corrections fit, and the clues cannot tell which is right; compare them with your source.";
  return { ...verdict, text: likely.length ? `${sentence(offers[0].words)} ${text}` : text, lines, choices: offers };
}

function offer(puzzle, { axis, index, clue, slip }) {
  const [key, name] = [`${axis}s`, `${axis} ${index}`];
  const [out, put] = [slip === "missing" ? 0 : 1, slip === "extra" ? [] : [clue]];
  const correct = (whole) => ({ ...whole, [key]: whole[key].toSpliced(index - 1, out, ...put) });
  const [before, after] = [puzzle, correct(puzzle)].map((own) => clueText(cluesOfPuzzle(own)[key][index - 1] ?? []));
  const line = { axis, index: index - 1, tone: "bad" };
  if (slip === "missing") {
    return { correct, short: `Add ${name}`, label: `Add ${name}: ${after}`, words: `a ${axis} may have been left out, such as ${name}, with ${after}` };
  }
  if (slip === "extra") {
    return { correct, line, short: `Remove ${name}`, label: `Remove ${name}: ${before}`, words: `${name}, which reads ${before}, may be one too many` };
  }
  const words = `${name} reads ${before}, and may be meant to be ${after}`;
  return { correct, line, words, short: `Correct ${name}`, label: `Correct ${name}: ${before} → ${after}` };
}
