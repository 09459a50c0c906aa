// Design mode: draw, see the verdict, repair, download.

import { Latest, ask } from "./api.js";
import { BLANK, CHECKING, auditVerdict, difficultyText, repairVerdict } from "./design-verdicts.js";
import { Desk } from "./desk.js";
import { byId, complain, element, sentence, showBusy, showVerdict, toast } from "./dom.js";
import * as drawings from "./drawing.js";
import { PRINTS, canHold, download } from "./downloads.js";
import { pickFile } from "./files.js";
import { EMPTY, MAX_SIDE, UNDECIDED, blank } from "./grid.js";
import { History } from "./history.js";
import { cancelOpening, whileOpening } from "./opening.js";
import { share } from "./share.js";
import { showShelf } from "./shelf-dialog.js";
import { shelves } from "./shelves.js";

const PAUSE_MS = 150; // of stillness before a drawing is judged
const PATIENCE_MS = 600; // before the last verdict gives way to a notice
const REPAIRS = { edit: {}, line: { require: "line" }, givens: { givens: true } };
const SHIFTS = { left: [0, -1], up: [-1, 0], down: [1, 0], right: [0, 1] };

export class Design {
  #history = new History(shelves.design, drawings.newDrawing(10, 10));
  #questions = new Latest();
  #verdict = BLANK;
  #timer;
  #judged;
  #formats = [];
  #offered = [];
  #chosen;

  /** `play(puzzle)` hands a puzzle to the other mode. */
  constructor(play) {
    const mixer = element("input", { type: "color", value: "#8a4fc7", ariaLabel: "Add a colour" });
    mixer.onchange = () => this.#addColour(mixer.value);
    this.desk = new Desk(byId("design").querySelector(".desk"), this.#history, {
      blank: EMPTY,
      emptyLabel: "Erase",
      extraTools: [element("label", { className: "mixer", title: "Add a colour" }, element("span", {}, "+"), mixer)],
      changed: () => this.#changed(),
      picked: () => this.#showColour(),
      leaving: cancelOpening,
    });
    const clicks = {
      repair: () => this.#repair(),
      accept: () => this.#accept(),
      discard: () => this.#judgeAgain(),
      retry: () => this.#judgeAgain(),
      "drop-givens": () => this.desk.commit({ givens: blank(...this.#size, UNDECIDED) }),
      "show-all": () => this.desk.commit(drawings.withSize(this.#history.state, ...drawings.sizeForAll(this.#history.state))),
      "design-open": pickFile,
      clear: () => this.desk.open(drawings.newDrawing(...this.#size)),
      "design-shelf": () => showShelf(this.desk, (drawing) => ({ ...drawings.sceneOf(drawing), title: drawing.credits.title })),
      "remove-colour": () => this.desk.commit(drawings.withoutColour(this.#history.state, this.desk.tool)),
      download: () => this.#download().catch(complain),
      "design-share": () => share(this.#puzzle, this.#doubt()).catch(complain),
      play: () => play(this.#puzzle),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    for (const field of [byId("width"), byId("height")]) {
      field.max = MAX_SIDE;
      field.onchange = () => this.#resize(field);
    }
    for (const key of drawings.CREDITS) {
      byId(key).oninput = ({ target }) =>
        this.desk.commit({ credits: { ...this.#history.state.credits, [key]: target.value } }, key);
    }
    for (const [name, step] of Object.entries(SHIFTS)) byId(`shift-${name}`).onclick = () => this.#shift(step);
    byId("edit-colour").onchange = ({ target }) => this.#editColour(target.value);
    this.#offerFormats();
    this.#listFormats().catch(complain);
    this.#changed();
  }

  /** Take a puzzle as the drawing: its goal if that fits, or else a solution, or else the goal. */
  async open({ puzzle, note }) {
    const picture = async (signal) => {
      const { goal } = puzzle;
      if (goal && (await ask("check", { puzzle, grid: goal }, signal)).status === "valid") return { goal };
      const { grid, reason } = await ask("solve", { puzzle }, signal);
      if (!grid && !goal) throw new Error(`no picture was found for these clues: ${reason}`);
      const shown = grid ? "a solution of the clues" : "the picture, with new clues";
      return { goal: grid ?? goal, warning: goal && `the file's picture does not fit its clues; this is ${shown}` };
    };
    const found = await whileOpening("finding the picture", picture);
    if (!found) return;
    this.desk.open(drawings.drawingOf({ ...puzzle, goal: found.goal }));
    if (found.warning || note) toast([found.warning, note].filter(Boolean).join("; "), { stays: true });
  }

  get #puzzle() {
    return drawings.puzzleOf(this.#history.state);
  }

  get #size() {
    const { grid } = this.#history.state;
    return [grid[0].length, grid.length];
  }

  async #download() {
    const format = this.#offered.find(({ name }) => name === byId("format").value);
    if (!format) return toast("choose a format first");
    await download(this.#puzzle, format, this.#doubt());
  }

  /** While the verdict is busy, it is that of an earlier drawing. */
  #doubt() {
    const tone = byId("design-verdict").ariaBusy === "true" ? "stale" : this.#verdict.tone;
    if (tone === "good") return null;
    return tone === "warn" ? "it has more than one solution" : "it is not proved to have one solution";
  }

  async #listFormats() {
    this.#formats = (await ask("formats")).formats.filter((format) => format.writable);
    this.#offerFormats();
  }

  #offerFormats() {
    const [menu, puzzle] = [byId("format"), this.#puzzle];
    this.#chosen = menu.value || this.#chosen;
    const able = [...PRINTS, ...this.#formats.filter((format) => canHold(format, puzzle))];
    if (String(able.map(({ name }) => name)) === String(this.#offered.map(({ name }) => name))) return;
    this.#offered = able;
    const option = ({ name, label, suffixes }) => new Option(suffixes ? `${label} (${suffixes[0] ?? ".txt"})` : label, name);
    menu.replaceChildren(...able.map(option));
    if (!this.#chosen) return;
    menu.value = this.#chosen;
    if (menu.value) return;
    // Another format must not take its place unasked, since that one may show the answer.
    menu.prepend(new Option("Choose a format…", "", true, true));
    toast("the format that you chose cannot hold this puzzle any more; choose another", { stays: true });
  }

  #changed() {
    const drawing = this.#history.state;
    for (const key of drawings.CREDITS) {
      if (byId(key).value !== (drawing.credits[key] ?? "")) byId(key).value = drawing.credits[key] ?? "";
    }
    // Credits change no verdict, so typing them leaves it, and its buttons, as they are.
    const picture = JSON.stringify({ ...drawing, credits: null });
    if (picture === this.#judged) return this.desk.showHistory();
    this.#judged = picture;
    this.#judgeAgain();
  }

  #judgeAgain() {
    this.#questions.cancel();
    const drawing = this.#history.state;
    const empty = drawings.isBlank(drawing);
    [byId("width").value, byId("height").value] = this.#size;
    byId("givens-note").hidden = !drawings.hasGivens(drawing);
    byId("cut-note").hidden = !drawings.sizeForAll(drawing);
    byId("download").disabled = byId("play").disabled = byId("design-share").disabled = empty;
    if (empty) return this.#show(BLANK);
    // The last verdict stays up, faded, but nothing of it can be acted on or seen on the board.
    const { tone, heading, text, difficulty } = this.#verdict;
    this.#show({ tone, heading, text, difficulty });
    showBusy(byId("design-verdict"));
    this.#timer = setTimeout(() => this.#judge(), PAUSE_MS);
  }

  #judge() {
    this.#offerFormats();
    this.#timer = setTimeout(() => this.#show(CHECKING), PATIENCE_MS);
    this.#ask("audit", REPAIRS.line, auditVerdict);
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
    if (drawings.sizeForAll(this.#history.state)) toast("part of the picture is now outside the grid");
  }

  #shift(step) {
    const changes = drawings.shifted(this.#history.state, ...step);
    if (!changes) return toast("the picture is at that edge already");
    this.desk.commit(changes);
  }

  #showColour() {
    const { palette } = this.#history.state;
    const colour = palette[this.desk.tool];
    byId("edit-colour").disabled = !colour;
    byId("edit-colour").value = colour ?? "#ffffff";
    byId("remove-colour").disabled = !colour || Object.keys(palette).length === 1;
  }

  #editColour(colour) {
    const { palette, background } = this.#history.state;
    if (colour !== background && !Object.values(palette).includes(colour)) {
      return this.desk.commit({ palette: { ...palette, [this.desk.tool]: colour } });
    }
    this.#showColour();
    toast("the picture has that colour already");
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
      grade.dataset.grade = difficulty.grade;
      grade.lastElementChild.textContent = difficultyText(difficulty);
    }
    byId("repair-offer").hidden = !repairable;
    byId("retry").hidden = !failed;
    byId("repair-choice").hidden = !proposal;
    const drawing = this.#history.state;
    // Room for clues that are yet to come keeps the grid still between strokes.
    const [across, down] = this.#size.map((side) => Math.min(12, Math.ceil(side / 3)));
    this.desk.show({ ...drawings.sceneOf(drawing), marks, subject: `${drawing.id} ${this.#size}` }, drawing.palette, { across, down });
    if (proposal) this.desk.board.reveal(marks[0]);
  }
}
