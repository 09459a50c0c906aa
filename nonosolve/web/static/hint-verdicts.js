// A hint as a verdict that the board can draw. A what-if is shown one link at a time.

import { counted, sentence } from "./dom.js";
import { fromZero } from "./grid.js";

const HEADINGS = { probing: "This takes a what-if", search: "This takes a search" };
const BARS = {
  row: "(Purple bars: left; orange: right.)",
  column: "(Purple bars: up; orange: down.)",
};

const toned = (cells, tone) => fromZero(cells).map((cell) => ({ ...cell, tone }));

export const lineIn = ({ line }, tone) => (line ? [{ axis: line.axis, index: line.index - 1, tone }] : []);

/** The words of a step, its line with the two placements, and the marks that it cites and gives. */
function drawn(step, tone) {
  const hasBars = step.placements.length > 0 && step.technique !== "finished";
  const cited = fromZero(step.because).map(({ row, column }) => ({ row, column, tone: "cited" }));
  return {
    tone,
    text: [sentence(step.reason), hasBars && BARS[step.line.axis]].filter(Boolean).join(" "),
    lines: lineIn(step, tone).map((line) => ({ ...line, placements: hasBars ? step.placements : [] })),
    marks: [...toned(step.cells, tone), ...cited],
  };
}

/** `link` counts from 1, and 0 is the step itself. A `turn` is a verdict that a button leads to. */
export function stepVerdict(step, link = 0) {
  const { chain, assumed, cells } = step;
  const action = cells.length ? { label: `Mark ${counted(cells.length, "cell")}`, cells: fromZero(cells) } : null;
  const turn = (label, to) => ({ label, turn: () => stepVerdict(step, to) });
  const choices = [link < chain.length && turn(link ? "Next" : "Show why", link + 1), link > 0 && turn("Back", link - 1)].filter(Boolean);
  if (!link) {
    const heading = assumed ? HEADINGS.probing : (HEADINGS[step.logic] ?? "Next step");
    return { ...drawn(step, "info"), heading, action, choices };
  }
  const own = drawn(chain[link - 1], link === chain.length ? "bad" : "warn");
  const supposed = toned([assumed, ...chain.slice(0, link - 1).flatMap((earlier) => earlier.cells)], "warn");
  return { ...own, marks: [...supposed, ...own.marks], heading: `What if: ${link} of ${chain.length}`, action, choices };
}
