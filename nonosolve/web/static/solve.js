// Solve mode: play a puzzle, judged by its clues and never by a stored picture.

import { Latest, ask, send } from "./api.js";
import { converse, keepTyping } from "./dialog.js";
import { byId, complain, element, sentence, showBusy, showVerdict, toast } from "./dom.js";
import { chooseFrom, pickFile, read } from "./files.js";
import { gameDesk, showGame } from "./game-desk.js";
import * as games from "./game.js";
import { withCells } from "./grid.js";
import { History } from "./history.js";
import { carriedMarks, isCorrection, markCount } from "./marks.js";
import { Mending } from "./mending.js";
import { cancelOpening } from "./opening.js";
import { share } from "./share.js";
import { showShelf } from "./shelf-dialog.js";
import { shelves } from "./shelves.js";
import { checkVerdict, hintVerdict, introduction, mistakeVerdict, noAnswer, solved } from "./solve-verdicts.js";

const SURVEY_SECONDS = 5;

export class Solve {
  #history;
  #samples;
  #questions = new Latest();
  #surveying = new Latest();
  #mending = new Mending();
  #surveyed;
  #survey;
  #verdict;

  static async start() {
    return new Solve(await (await send("static/samples.json")).json());
  }

  constructor(samples) {
    this.#samples = samples;
    this.#history = new History(shelves.solve, games.newGame(samples[0]));
    const hooks = { changed: (settled) => this.#changed(settled), leaving: cancelOpening };
    this.desk = gameDesk(byId("solve").querySelector(".desk"), this.#history, hooks);
    const describe = (game) => ({
      title: `${games.titleOf(game)}${game.revealed ? " (solution)" : ""}`,
      colours: games.coloursOf(game.puzzle),
      grid: game.grid,
    });
    const clicks = {
      check: () => this.#consult("cells", checkVerdict),
      hint: () => this.#consult("cells", hintVerdict),
      nudge: () => this.#consult("line", hintVerdict),
      apply: () => this.#apply(this.#verdict.action),
      solution: () => this.#showSolution(),
      restart: () => this.open({ puzzle: this.#puzzle, secret: this.#history.state.secret }),
      paste: () => this.#paste(this.#history.state.text ?? "").catch(complain),
      "edit-clues": () => this.#paste(games.typedClues(this.#puzzle), true).catch(complain),
      swap: () => this.desk.commit(games.withAxesSwapped(this.#history.state)),
      mend: () => this.#mend().catch(complain),
      "solve-share": () => share(this.#puzzle, this.#survey?.status === "unsolvable" && "but its clues have no solution").catch(complain),
      "solve-open": pickFile,
      resume: () => this.#changed(true),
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

  open({ puzzle, marks, note, axes, text, secret }) {
    const details = Object.entries({ note, axes, text, secret }).filter(([, value]) => value);
    this.desk.open({ ...games.newGame(puzzle, marks), ...Object.fromEntries(details) });
  }

  /** A link that is followed again goes on with its game. */
  openShared(puzzle) {
    const isIts = ({ state }) => state?.secret && !state.revealed && JSON.stringify(state.puzzle) === JSON.stringify(puzzle);
    const begun = shelves.solve.list().find(isIts);
    if (begun) this.desk.replace(shelves.solve.take(begun));
    else this.open({ puzzle, secret: true });
  }

  /** Whatever game is open must not pass for the one that the link should have brought. */
  showBadLink(message) {
    byId("solve").classList.add("bad-link");
    showVerdict(byId("bad-link"), { tone: "bad", heading: "The shared puzzle cannot be opened", text: sentence(message) });
  }

  /** A reading that is not sure is first put before the person. */
  async openPhoto(found) {
    this.#mending.begin(found.reading);
    if (found.puzzle) return this.open(found);
    this.#showReading();
    await this.#mend();
  }

  async #mend() {
    cancelOpening();
    const answer = await this.#mending.edit();
    if (answer) this.#openTyped({ ...(await chooseFrom(answer)), note: "the clues are those of the picture, as you mended them" });
  }

  get #puzzle() {
    return this.#history.state.puzzle;
  }

  /** With `editing`, the clues change and the rest of the puzzle stays. */
  async #paste(text, editing) {
    cancelOpening();
    const field = byId("clue-text");
    const forget = keepTyping(field, text);
    byId("paste-cancel").onclick = forget;
    const answer = await converse(byId("paste-dialog"), (signal) => read({ puzzle: field.value }, signal));
    const found = answer && (await chooseFrom(answer));
    if (!found) return;
    forget();
    if (editing) found.puzzle = games.withClues(this.#puzzle, found.puzzle);
    this.#openTyped({ ...found, text: field.value }, editing);
  }

  /** Clues that only correct those of the game keep its marks. */
  #openTyped(found, editing) {
    const game = this.#history.state;
    const goesOn = !game.revealed && !found.marks && (editing || isCorrection(game.puzzle, found.puzzle));
    const marks = goesOn ? carriedMarks(game, found.puzzle) : found.marks;
    this.open({ ...found, marks, secret: (goesOn || editing) && game.secret });
    if (goesOn && markCount(this.#history.state.grid) < markCount(game.grid)) {
      toast("some marks have no place among the new clues; the earlier game is on the shelf");
    }
  }

  #showReading() {
    const { note, axes, swapped } = this.#history.state;
    const order = swapped ? "you have swapped the rows and the columns" : axes;
    const waiting = !note && !axes && this.#mending.hasDraft && "the clues that were read from a picture are kept";
    byId("note").textContent = [note, order, waiting].filter(Boolean).map(sentence).join(" ");
    byId("reading").hidden = !byId("note").textContent;
    byId("swap").hidden = !axes;
    byId("mend").hidden = !this.#mending.hasDraft;
  }

  #changed(settled) {
    byId("solve").classList.remove("bad-link");
    this.#questions.cancel();
    const { puzzle, grid } = this.#history.state;
    const playing = JSON.stringify(puzzle);
    const same = playing === this.#surveyed;
    if (!same) this.#startSurvey(playing);
    this.#showReading();
    // Mending one mistake leaves the others marked.
    const left = same && this.#verdict?.mistakes?.filter(({ row, column, value }) => grid[row][column] === value);
    this.#show(left?.length ? mistakeVerdict(left) : this.#standing(settled));
    if (this.#verdict.solved) byId("solve-verdict").scrollIntoView({ block: "nearest" });
  }

  /** What there is to say when nothing has been asked. */
  #standing(settled = true) {
    const game = this.#history.state;
    const verdict = settled && games.isWon(game) ? solved(game, this.#survey) : introduction(game, this.#survey);
    return { ...verdict, standing: true };
  }

  /** Learn whether the clues have one solution and, if they have none, which is mistyped. */
  #startSurvey(playing) {
    [this.#surveyed, this.#survey] = [playing, null];
    const sample = this.#samples.findIndex((one) => JSON.stringify(one) === playing);
    byId("sample").selectedIndex = this.#history.state.secret ? 0 : 1 + sample;
    if (sample >= 0) return this.#surveying.cancel();
    const body = { puzzle: this.#puzzle, time_limit: SURVEY_SECONDS };
    const question = async (signal) => {
      const verdict = await ask("unique", body, signal);
      if (verdict.status !== "unsolvable") return verdict;
      const { fixes, backwards, miscounts } = await ask("repair", body, signal).catch(() => ({}));
      return { ...verdict, fixes, backwards, miscounts };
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

  #apply({ cells, correct, turn }) {
    if (turn) {
      this.#answer(turn());
      return byId("choices").firstChild.focus({ preventScroll: true });
    }
    const game = this.#history.state;
    const corrected = (puzzle) => ({ puzzle, grid: carriedMarks(game, puzzle), text: undefined });
    this.desk.commit(cells ? { grid: withCells(game.grid, cells) } : corrected(correct(game.puzzle)));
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
    const { action, choices = [] } = verdict;
    showVerdict(byId("solve-verdict"), verdict);
    byId("apply").hidden = !action;
    byId("apply").textContent = action?.label ?? "";
    const offer = (choice) => element("button", { onclick: () => this.#apply(choice) }, choice.label);
    byId("choices").replaceChildren(...choices.map(offer));
    showGame(this.desk, this.#surveyed, verdict);
  }
}
