// Design mode: draw, see the verdict, repair, download.

import { Latest, ask } from "./api.js";
import { BLANK, CHECKING, auditVerdict, difficultyText, repairVerdict } from "./design-verdicts.js";
import { Desk } from "./desk.js";
import { byId, complain, element, sentence, showBusy, showVerdict, toast } from "./dom.js";
import * as drawings from "./drawing.js";
import { download, pickFile } from "./files.js";
import { EMPTY, MAX_SIDE, UNDECIDED, blank } from "./grid.js";
import { History } from "./history.js";

const PAUSE_MS = 150; // of stillness before a drawing is judged
const PATIENCE_MS = 600; // before the last verdict gives way to a notice
const REPAIRS = { edit: {}, line: { require: "line" }, givens: { givens: true } };

export class Design {
  #history = new History("nonosolve.design", drawings.isDrawing, drawings.newDrawing(10, 10));
  #questions = new Latest();
  #opening = new Latest();
  #verdict = BLANK;
  #timer;

  /** `play(puzzle)` hands a puzzle to the other mode. */
  constructor(play) {
    const mixer = element("input", { type: "color", value: "#8a4fc7", ariaLabel: "Add a colour" });
    mixer.onchange = () => this.#addColour(mixer.value);
    this.desk = new Desk(byId("design").querySelector(".desk"), this.#history, {
      blank: EMPTY,
      emptyLabel: "Erase",
      extraTools: [element("label", { className: "mixer", title: "Add a colour" }, element("span", {}, "+"), mixer)],
      changed: () => this.#changed(),
    });
    const clicks = {
      repair: () => this.#repair(),
      accept: () => this.#accept(),
      discard: () => this.#changed(),
      retry: () => this.#changed(),
      "drop-givens": () => this.desk.commit({ givens: blank(...this.#size, UNDECIDED) }),
      "design-open": pickFile,
      clear: () => this.desk.commit(drawings.newDrawing(...this.#size)),
      download: () => download(this.#puzzle, byId("format").value).catch(complain),
      play: () => play(this.#puzzle),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    for (const field of [byId("width"), byId("height")]) {
      field.max = MAX_SIDE;
      field.onchange = () => this.#resize(field);
    }
    byId("title").onchange = ({ target }) =>
      this.desk.commit({ credits: { ...this.#history.state.credits, title: target.value } });
    this.#listFormats().catch(complain);
    this.#changed();
  }

  /** Take a puzzle as the drawing: its goal if that fits, or else a solution, or else the goal. */
  open(puzzle) {
    const picture = async (signal) => {
      const { goal } = puzzle;
      if (goal && (await ask("check", { puzzle, grid: goal }, signal)).status === "valid") return { goal };
      const { grid, reason } = await ask("solve", { puzzle }, signal);
      if (!grid && !goal) throw new Error(`no picture was found for these clues: ${reason}`);
      const shown = grid ? "a solution of the clues" : "the picture, with new clues";
      return { goal: grid ?? goal, warning: goal && `the file's picture does not fit its clues; this is ${shown}` };
    };
    const take = ({ goal, warning }) => {
      this.desk.commit(drawings.drawingOf({ ...puzzle, goal }));
      if (warning) toast(warning);
    };
    this.#opening.run(picture, take, complain);
  }

  get #puzzle() {
    return drawings.puzzleOf(this.#history.state);
  }

  get #size() {
    const { grid } = this.#history.state;
    return [grid[0].length, grid.length];
  }

  async #listFormats() {
    const { formats } = await ask("formats");
    const writable = formats.filter((format) => format.writable);
    byId("format").append(...writable.map(({ name, suffixes }) => new Option(`${name} (${suffixes[0]})`, name)));
  }

  #changed() {
    this.#questions.cancel();
    this.#opening.cancel();
    const drawing = this.#history.state;
    const empty = drawings.isBlank(drawing);
    [byId("width").value, byId("height").value] = this.#size;
    byId("title").value = drawing.credits.title ?? "";
    byId("givens-note").hidden = !drawings.hasGivens(drawing);
    byId("download").disabled = byId("play").disabled = empty;
    if (empty) return this.#show(BLANK);
    // The last verdict stays up, faded, but nothing of it can be acted on or seen on the board.
    const { tone, heading, text, difficulty } = this.#verdict;
    this.#show({ tone, heading, text, difficulty });
    showBusy(byId("design-verdict"));
    this.#timer = setTimeout(() => this.#judge(), PAUSE_MS);
  }

  #judge() {
    this.#timer = setTimeout(() => this.#show(CHECKING), PATIENCE_MS);
    this.#ask("audit", {}, auditVerdict);
  }

  #ask(command, settings, verdictOf) {
    this.#questions.run(
      (signal) => ask(command, { puzzle: this.#puzzle, ...settings }, signal),
      (answer) => this.#show(verdictOf(answer)),
      ({ message }) => this.#show({ tone: "bad", heading: "No verdict", text: sentence(message), failed: true }),
    );
  }

  #repair() {
    const { marks, difficulty } = this.#verdict;
    // A puzzle that is unique already can only be made easier.
    const settings = { ...REPAIRS[byId("repair-way").value], ...(difficulty && REPAIRS.line) };
    this.#show({ tone: "plain", heading: "Looking for a repair…", text: "Drawing stops the search.", marks });
    this.#ask("repair", settings, repairVerdict);
  }

  #accept() {
    const { palette, credits } = this.#history.state;
    const repaired = drawings.drawingOf(this.#verdict.proposal, palette);
    this.desk.commit({ ...repaired, palette: { ...palette, ...repaired.palette }, credits });
  }

  #resize(field) {
    if (!field.reportValidity()) return;
    const size = [byId("width"), byId("height")].map((side, at) =>
      side.validity.valid ? side.valueAsNumber : this.#size[at],
    );
    this.desk.commit(drawings.withSize(this.#history.state, ...size));
  }

  #addColour(colour) {
    if (colour === this.#history.state.background) return toast("that is the background's colour");
    const added = drawings.withColour(this.#history.state.palette, colour);
    if (!added) return toast("a puzzle has at most 32 colours");
    this.desk.commit({ palette: added.palette });
    this.desk.pick(added.letter);
  }

  #show(verdict) {
    this.#verdict = verdict;
    const { difficulty, marks, proposal, repairable, failed } = verdict;
    clearTimeout(this.#timer);
    showVerdict(byId("design-verdict"), verdict);
    const grade = byId("difficulty");
    grade.hidden = !difficulty;
    if (difficulty) {
      grade.dataset.tier = difficulty.tier;
      grade.lastElementChild.textContent = difficultyText(difficulty);
    }
    byId("repair-offer").hidden = !repairable;
    byId("retry").hidden = !failed;
    byId("repair-choice").hidden = !proposal;
    const drawing = this.#history.state;
    // Room for clues that are yet to come keeps the grid still between strokes.
    const [across, down] = this.#size.map((side) => Math.min(8, Math.ceil(side / 4)));
    this.desk.show({ ...drawings.sceneOf(drawing), marks }, drawing.palette, { across, down });
    if (proposal) this.desk.board.reveal(marks[0]);
  }
}
