// Solve mode: play a puzzle, judged by its clues and never by a stored picture.

import { Latest, ask, send } from "./api.js";
import { cluesOfPuzzle, linesMet } from "./clues.js";
import { Desk } from "./desk.js";
import { converse } from "./dialog.js";
import { byId, complain, sentence, showBusy, showVerdict } from "./dom.js";
import { chooseFrom, pickFile } from "./files.js";
import { BLACK, EMPTY, UNDECIDED, blank, isGrid, replaced, withCells } from "./grid.js";
import { History } from "./history.js";
import { SOLVED, checkVerdict, hintVerdict, introduction, noAnswer } from "./solve-verdicts.js";

function isGame({ puzzle, grid }) {
  const { rows, columns } = cluesOfPuzzle(puzzle);
  return isGrid(grid) && grid.length === rows.length && grid[0].length === columns.length;
}

function newGame(source) {
  const { goal, grid, matrix, ...puzzle } = source;
  return { puzzle, grid: puzzle.givens ?? blank(puzzle.columns.length, puzzle.rows.length, UNDECIDED) };
}

export class Solve {
  #history;
  #samples;
  #questions = new Latest();
  #verdict;

  static async start() {
    return new Solve(await (await send("static/samples.json")).json());
  }

  constructor(samples) {
    this.#samples = samples;
    this.#history = new History("nonosolve.solve", isGame, newGame(samples[0]));
    this.desk = new Desk(byId("solve").querySelector(".desk"), this.#history, {
      blank: UNDECIDED,
      emptyLabel: "✕ Cross",
      lettered: true, // hints name colours by their letters
      isLocked: ({ row, column }) => (this.#puzzle.givens?.[row][column] ?? UNDECIDED) !== UNDECIDED,
      changed: (settled) => this.#changed(settled),
    });
    const clicks = {
      check: () => this.#consult("cells", checkVerdict),
      hint: () => this.#consult("cells", hintVerdict),
      nudge: () => this.#consult("line", hintVerdict),
      apply: () => this.#apply(),
      solution: () => this.#showSolution(),
      restart: () => this.open(this.#puzzle),
      paste: () => this.#paste().catch(complain),
      "solve-open": pickFile,
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    const list = byId("sample");
    const label = ({ title, rows, columns, palette }) =>
      `${title}, ${columns.length}×${rows.length}${palette ? ", in colour" : ""}`;
    list.append(...samples.map((sample, at) => new Option(label(sample), at)));
    list.onchange = () => list.value && this.open(samples[list.value]);
    this.#changed(true);
  }

  open(puzzle) {
    this.desk.commit(newGame(puzzle));
  }

  get #puzzle() {
    return this.#history.state.puzzle;
  }

  async #paste() {
    const read = (signal) => ask("read", { puzzle: byId("clue-text").value }, signal);
    const answer = await converse(byId("paste-dialog"), read);
    const puzzle = answer && (await chooseFrom(answer.puzzles));
    if (puzzle) this.open(puzzle);
  }

  #changed(settled) {
    this.#questions.cancel();
    this.#show(introduction(this.#puzzle));
    if (!settled) return;
    const playing = JSON.stringify(this.#puzzle);
    byId("sample").selectedIndex = 1 + this.#samples.findIndex((one) => JSON.stringify(one) === playing);
    this.#questions.run(
      (signal) => this.#isSolved(signal),
      (solved) => solved && this.#show(SOLVED),
      () => {}, // nobody asked, so a failure can wait until they do
    );
  }

  /** A player need not cross out the cells that are left over. */
  async #isSolved(signal) {
    const grid = replaced(this.#history.state.grid, UNDECIDED, EMPTY);
    return (await ask("check", { puzzle: this.#puzzle, grid }, signal)).status === "valid";
  }

  #ask(question, onAnswer) {
    showBusy(byId("solve-verdict"));
    this.#questions.run(question, onAnswer, ({ message }) =>
      this.#show({ tone: "bad", heading: "No answer", text: sentence(message) }),
    );
  }

  #consult(reveal, verdictOf) {
    const question = async (signal) => {
      if (await this.#isSolved(signal)) return SOLVED;
      const { puzzle, grid } = this.#history.state;
      return verdictOf(await ask("hint", { puzzle, grid, reveal }, signal));
    };
    this.#ask(question, (verdict) => this.#show(verdict));
  }

  #apply() {
    this.desk.commit({ grid: withCells(this.#history.state.grid, this.#verdict.action.cells) });
    // The button has gone, and the keyboard must not lose its place with it.
    byId("hint").focus({ preventScroll: true });
  }

  #showSolution() {
    this.#ask(
      (signal) => ask("solve", { puzzle: this.#puzzle }, signal),
      (answer) => {
        if (!answer.grid) return this.#show(noAnswer(answer));
        this.#history.commit({ grid: answer.grid });
        this.#show({ ...SOLVED, heading: "A solution", text: "Undo brings your own marks back." });
      },
    );
  }

  #show(verdict) {
    this.#verdict = verdict;
    const { marks, lines, action, solved } = verdict;
    showVerdict(byId("solve-verdict"), verdict);
    byId("apply").hidden = !action;
    byId("apply").textContent = action?.label ?? "";
    const { puzzle, grid } = this.#history.state;
    const inks = Object.keys(puzzle.palette ?? {}).length ? puzzle.palette : { [BLACK]: "#000000" };
    const clues = cluesOfPuzzle(puzzle);
    const colours = { [EMPTY]: puzzle.background ?? "#ffffff", ...inks };
    const aids = solved ? {} : { givens: puzzle.givens, met: linesMet(clues, grid), crosses: true };
    this.desk.show({ grid, clues, colours, marks, lines, ...aids }, inks);
    if (marks?.length) this.desk.board.reveal(marks[0]);
  }
}
