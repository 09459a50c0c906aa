// The page that `print` writes: puzzles to play, with no service and no answers.

import { byId, element, showVerdict, toast } from "./dom.js";
import { guardDoubleClicks } from "./double-click.js";
import { gameDesk, showGame } from "./game-desk.js";
import { creditsOf, isWon, sizeOf } from "./game.js";
import { History } from "./history.js";
import { Progress } from "./progress.js";
import { attempt, persist, stored } from "./storage.js";

// In base64, so that a look at the page's source gives no title away.
const bytes = Uint8Array.from(atob(byId("puzzles").textContent), (byte) => byte.charCodeAt(0));
const puzzles = JSON.parse(new TextDecoder().decode(bytes));
const PLACE_KEY = `nonosolve-play-place.${puzzles[0].formerKey}.${puzzles.length}`;

let place = Math.max(0, puzzles.findIndex((_, at) => String(at) === stored(PLACE_KEY)));
const progress = new Progress(takeOthersProgress);
for (const puzzle of puzzles) progress.adopt(puzzle);
const moves = new History(progress, progress.gameOf(puzzles[place]));
const desk = gameDesk(document.querySelector(".desk"), moves, { changed });
const entries = puzzles.map((_, at) => element("button", { className: "piece", onclick: () => turnTo(at) }));

function takeOthersProgress(key) {
  if (key === puzzles[place].key) desk.replace(progress.gameOf(puzzles[place]));
  else showList();
}

function nameOf(at) {
  const { title } = puzzles[at];
  const isKnown = title && progress.hasWon(puzzles[at]);
  if (puzzles.length === 1) return isKnown ? title : "Nonogram";
  return isKnown ? `${at + 1}. ${title}` : `Puzzle ${at + 1}`;
}

function factsOf(puzzle) {
  return [sizeOf(puzzle), puzzle.palette && "in colour", puzzle.grade].filter(Boolean).join(" · ");
}

function verdictOf(puzzle, solved) {
  if (solved) {
    const text = puzzle.title ? `The picture is “${puzzle.title}”.` : "Every row and column fits its clue.";
    return { tone: "good", heading: "Solved", text };
  }
  const rules = [
    "Each number is a block of filled cells, in order.",
    puzzle.palette && "Blocks of different colours may touch.",
    puzzle.givens && "A cell with a dot is given.",
    puzzle.doubt,
  ];
  return { tone: "plain", heading: nameOf(place), text: `${factsOf(puzzle)}. ${rules.filter(Boolean).join(" ")}` };
}

function changed(settled) {
  show(settled);
  if (settled && isWon(moves.state)) byId("verdict").parentElement.scrollIntoView({ block: "nearest" });
}

function show(settled) {
  const puzzle = puzzles[place];
  const solved = settled && isWon(moves.state);
  showGame(desk, puzzle.key, { solved });
  showVerdict(byId("verdict"), verdictOf(puzzle, solved));
  byId("credits").textContent = creditsOf(puzzle).join(" · ");
  byId("next").hidden = !solved || place === puzzles.length - 1;
  byId("bring-back").hidden = !progress.hasEarlier(moves.state);
  if (settled) showList();
}

function showList() {
  const won = puzzles.map((puzzle) => progress.hasWon(puzzle));
  entries.forEach((entry, at) => {
    const state = won[at] ? " · ✓ won" : progress.hasBegun(puzzles[at]) ? " · begun" : "";
    const facts = element("small", {}, factsOf(puzzles[at]) + state);
    entry.replaceChildren(element("span", {}, nameOf(at), facts));
    entry.ariaCurrent = at === place ? "true" : null;
  });
  byId("score").textContent = `${won.filter(Boolean).length} of ${puzzles.length} won`;
}

function turnTo(at) {
  place = at;
  attempt(() => localStorage.setItem(PLACE_KEY, at));
  moves.startFrom(progress.gameOf(puzzles[at]));
  show(true);
  scrollTo(0, 0);
  desk.board.canvas.focus({ preventScroll: true });
}

guardDoubleClicks();
byId("restart").onclick = () => desk.replace(progress.startAgain(moves.state));
byId("bring-back").onclick = () => {
  desk.replace(progress.bringBack(moves.state));
  desk.board.canvas.focus({ preventScroll: true });
};
byId("persist").onclick = () => persist().then(toast);
byId("next").onclick = () => turnTo(place + 1);
byId("list").hidden = puzzles.length === 1;
byId("list").querySelector("ol").append(...entries.map((entry) => element("li", {}, entry)));
show(true);
