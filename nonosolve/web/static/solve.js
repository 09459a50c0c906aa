// Solve mode: play a puzzle, judged by its clues and never by a stored picture.

import { Latest, ask, send } from "./api.js";
import { cluesOfPuzzle, linesMet } from "./clues.js";
import { Desk } from "./desk.js";
import { converse } from "./dialog.js";
import { byId, complain, sentence, showBusy, showVerdict } from "./dom.js";
import { chooseFrom, pickFile, read } from "./files.js";
import * as games from "./game.js";
import { UNDECIDED, withCells } from "./grid.js";
import { History } from "./history.js";
import { showShelf } from "./shelf-dialog.js";
import { Shelf } from "./shelf.js";
import { checkVerdict, hintVerdict, introduction, mistakeVerdict, noAnswer, solved } from "./solve-verdicts.js";

const SURVEY_SECONDS = 5;

export class Solve {
  #history;
  #samples;
  #questions = new Latest();
  #surveying = new Latest();
  #surveyed;
  #survey;
  #verdict;

  static async start() {
    return new Solve(await (await send("static/samples.json")).json());
  }

  constructor(samples) {
    this.#samples = samples;
    this.#history = new History(new Shelf("nonosolve.solve", games.mendedGame), games.newGame(samples[0]));
    this.desk = new Desk(byId("solve").querySelector(".desk"), this.#history, {
      blank: UNDECIDED,
      emptyLabel: "✕ Cross",
      lettered: true, // hints name colours by their letters
      likeOnly: true,
      isLocked: ({ row, column }) => (this.#puzzle.givens?.[row][column] ?? UNDECIDED) !== UNDECIDED,
      changed: (settled) => this.#changed(settled),
    });
    const describe = ({ puzzle, grid, revealed }) => ({
      title: `${puzzle.title || "Untitled"}${revealed ? " (solution)" : ""}`,
      colours: games.coloursOf(puzzle),
      grid,
    });
    const clicks = {
      check: () => this.#consult("cells", checkVerdict),
      hint: () => this.#consult("cells", hintVerdict),
      nudge: () => this.#consult("line", hintVerdict),
      apply: () => this.#apply(),
      solution: () => this.#showSolution(),
      restart: () => this.open({ puzzle: this.#puzzle }),
      paste: () => this.#paste(this.#history.state.text ?? "").catch(complain),
      "edit-clues": () => this.#paste(games.typedClues(this.#puzzle), true).catch(complain),
      swap: () => this.desk.commit(games.swapped(this.#history.state)),
      "solve-open": pickFile,
      "solve-shelf": () => showShelf(this.desk, describe),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    const list = byId("sample");
    const label = ({ title, rows, columns, palette }) =>
      `${title}, ${columns.length}×${rows.length}${palette ? ", in colour" : ""}`;
    list.append(...samples.map((sample, at) => new Option(label(sample), at)));
    list.onchange = () => list.value && this.open({ puzzle: samples[list.value] });
    this.#changed(true);
  }

  open({ puzzle, marks, note, mayBeSwapped, text }) {
    this.desk.open({ ...games.newGame(puzzle, marks), ...(note && { note, mayBeSwapped: Boolean(mayBeSwapped) }), ...(text && { text }) });
  }

  /** Let the person correct what a scan was not sure of. */
  mend({ draft, doubt }) {
    const pasting = this.#paste(draft);
    byId("paste-dialog").querySelector(".error").textContent = sentence(doubt);
    return pasting;
  }

  get #puzzle() {
    return this.#history.state.puzzle;
  }

  /** With `editing`, the clues change and the rest of the puzzle stays. */
  async #paste(text, editing) {
    const field = byId("clue-text");
    field.value = text;
    const answer = await converse(byId("paste-dialog"), (signal) => read({ puzzle: field.value }, signal));
    const found = answer && (await chooseFrom(answer));
    if (!found) return;
    const { puzzle, grid, revealed } = this.#history.state;
    const { rows, columns } = found.puzzle;
    const sameSize = rows.length === puzzle.rows.length && columns.length === puzzle.columns.length;
    const keeps = !revealed && (editing ? sameSize : games.isCorrection(puzzle, found.puzzle));
    if (editing) found.puzzle = { ...found.puzzle, ...puzzle, rows, columns, givens: sameSize ? puzzle.givens : undefined };
    if (editing && found.puzzle.palette) found.puzzle.palette = { ...answer.puzzles[0].palette, ...puzzle.palette };
    this.open({ ...found, marks: found.marks ?? (keeps ? grid : null), text: field.value });
  }

  #changed(settled) {
    this.#questions.cancel();
    const { puzzle, grid, note, mayBeSwapped } = this.#history.state;
    const playing = JSON.stringify(puzzle);
    const same = playing === this.#surveyed;
    if (!same) this.#startSurvey(playing);
    byId("reading").hidden = !note;
    byId("note").textContent = sentence(note ?? "");
    byId("swap").hidden = !mayBeSwapped;
    // Mending one mistake leaves the others marked.
    const left = same && this.#verdict?.mistakes?.filter(({ row, column, value }) => grid[row][column] === value);
    this.#show(left?.length ? mistakeVerdict(left) : this.#standing(settled));
  }

  /** What there is to say when nothing has been asked. */
  #standing(settled = true) {
    const game = this.#history.state;
    const verdict = settled && games.isWon(game) ? solved(game, this.#survey) : introduction(game.puzzle, this.#survey);
    return { ...verdict, standing: true };
  }

  /** Learn whether the clues have one solution and, if they have none, which is mistyped. */
  #startSurvey(playing) {
    [this.#surveyed, this.#survey] = [playing, null];
    const sample = this.#samples.findIndex((one) => JSON.stringify(one) === playing);
    byId("sample").selectedIndex = 1 + sample;
    if (sample >= 0) return this.#surveying.cancel();
    const body = { puzzle: this.#puzzle, time_limit: SURVEY_SECONDS };
    const question = async (signal) => {
      const verdict = await ask("unique", body, signal);
      if (verdict.status !== "unsolvable") return verdict;
      const { fixes, backwards } = await ask("repair", body, signal).catch(() => ({}));
      return { ...verdict, fixes, backwards };
    };
    const take = (survey) => {
      this.#survey = survey;
      if (this.#verdict.standing || survey.status === "unsolvable") this.#show(this.#standing());
    };
    this.#surveying.run(question, take, () => {}); // nobody asked, so a failure can wait until they do
  }

  #ask(question, onAnswer) {
    if (this.#survey?.status === "unsolvable") return this.#answer(this.#standing());
    this.#verdict = { ...this.#verdict, standing: false };
    showBusy(byId("solve-verdict"));
    this.#questions.run(question, onAnswer, ({ message }) =>
      this.#answer({ tone: "bad", heading: "No answer", text: sentence(message) }),
    );
  }

  #consult(reveal, verdictOf) {
    if (games.isWon(this.#history.state)) return this.#answer(this.#standing());
    const { puzzle, grid } = this.#history.state;
    this.#ask(
      (signal) => ask("hint", { puzzle, grid, reveal }, signal),
      (answer) => this.#answer(verdictOf(answer)),
    );
  }

  #apply() {
    const { cells, correct } = this.#verdict.action;
    const { puzzle, grid } = this.#history.state;
    this.desk.commit(cells ? { grid: withCells(grid, cells) } : { puzzle: correct(puzzle), text: undefined });
    // The button has gone, and the keyboard must not lose its place with it.
    byId("hint").focus({ preventScroll: true });
  }

  #showSolution() {
    const puzzle = this.#puzzle;
    this.#ask(
      (signal) => ask("solve", { puzzle }, signal),
      (answer) => (answer.grid ? this.desk.open({ puzzle, grid: answer.grid, revealed: true }) : this.#answer(noAnswer(answer))),
    );
  }

  /** Show what was asked for, with the place that it speaks of. */
  #answer(verdict) {
    this.#show(verdict);
    const [mark, line] = [verdict.marks?.[0], verdict.lines?.[0]];
    if (mark || line) this.desk.board.reveal(mark ?? { [line.axis]: line.index });
    byId("solve-verdict").parentElement.scrollIntoView({ block: "nearest" });
  }

  #show(verdict) {
    this.#verdict = verdict;
    const { marks, lines, action } = verdict;
    showVerdict(byId("solve-verdict"), verdict);
    byId("apply").hidden = !action;
    byId("apply").textContent = action?.label ?? "";
    const { puzzle, grid } = this.#history.state;
    const clues = cluesOfPuzzle(puzzle);
    const aids = verdict.solved ? {} : { givens: puzzle.givens, met: linesMet(clues, grid), crosses: true };
    const scene = { subject: this.#surveyed, grid, clues, colours: games.coloursOf(puzzle), marks, lines, ...aids };
    this.desk.show(scene, games.inksOf(puzzle));
  }
}
