// Correcting the clues that were read from a photo, beside the photo.

import { converse } from "./dialog.js";
import { byId, element, sentence } from "./dom.js";
import { read } from "./files.js";
import { attempt } from "./storage.js";

const KEY = "nonosolve-draft";
const PHOTO_KEY = `${KEY}-photo`;
const MOST_PIXELS = 2400; // a side, of the copy that fits in storage
const AXES = ["row", "column"];

async function keepPhoto(photo) {
  const image = await createImageBitmap(photo);
  const scale = Math.min(1, MOST_PIXELS / Math.max(image.width, image.height));
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  sessionStorage.setItem(PHOTO_KEY, canvas.toDataURL("image/jpeg", 0.8));
}

function showPhoto(address) {
  const picture = byId("mend-photo");
  URL.revokeObjectURL(picture.src);
  picture.src = address;
  picture.parentElement.hidden = false;
  picture.onclick = () => picture.classList.toggle("enlarged");
}

/** The draft and its photo outlast their dialog and a reload, until another photo is read. */
export class Mending {
  #draft = attempt(() => JSON.parse(sessionStorage.getItem(KEY)));

  constructor() {
    const photo = attempt(() => sessionStorage.getItem(PHOTO_KEY));
    if (photo) showPhoto(photo);
  }

  get hasDraft() {
    return Boolean(this.#draft);
  }

  /** `text` is the clues under the headings `rows` and `columns`; `doubtful` are lines as the service names them. */
  begin({ text, doubtful, reason, photo }) {
    const [rows, columns] = text.split(/^(?:rows|columns)$/m).slice(1).map((part) => part.trim().split("\n"));
    const linesOf = (clues, axis) =>
      clues.map((clue, at) => ({ clue, doubtful: doubtful.some((line) => line.axis === axis && line.index === at + 1) }));
    this.#draft = { reason, row: linesOf(rows, "row"), column: linesOf(columns, "column") };
    this.#keep();
    attempt(() => sessionStorage.removeItem(PHOTO_KEY));
    keepPhoto(photo).catch(() => {}); // the draft is of use without it
    showPhoto(URL.createObjectURL(photo));
  }

  /** What the service reads in the mended clues, or null if the person leaves the dialog. */
  edit() {
    byId("mend-reason").textContent = sentence(this.#draft.reason);
    this.#showLines();
    const answer = converse(byId("mend-dialog"), (signal) => this.#load(signal));
    byId("mend-lines").querySelector(".doubtful input")?.focus();
    return answer;
  }

  async #load(signal) {
    const lines = AXES.flatMap((axis) => this.#kept(axis).map(({ clue }, at) => ({ clue, name: `${axis} ${at + 1}` })));
    const unread = lines.find(({ clue }) => !/^[\d\s,]*\d[\d\s,]*$/.test(clue));
    if (unread) throw new Error(`${unread.name} needs its numbers, or 0 if it is empty`);
    const [rows, columns] = AXES.map((axis) => this.#kept(axis).map(({ clue }) => clue.match(/\d+/g).map(Number)));
    return read({ puzzle: { rows, columns } }, signal);
  }

  #showLines() {
    const listOf = (axis) => {
      let kept = 0;
      const lines = this.#draft[axis].map((line) => this.#field(axis, line, line.out ? kept : kept++));
      return element("div", {}, element("h3", {}, `${axis}s`), ...lines);
    };
    byId("mend-lines").replaceChildren(...AXES.map(listOf));
  }

  #field(axis, line, at) {
    const name = `${axis} ${at + 1}`;
    const input = element("input", { value: line.clue, ariaLabel: line.doubtful ? `${name}, in doubt` : name, autocomplete: "off" });
    input.oninput = () => {
      line.clue = input.value;
      this.#keep();
    };
    const button = (sign, title, change) => {
      const onclick = () => {
        change();
        this.#keep();
        this.#showLines();
      };
      return element("button", { type: "button", title, ariaLabel: title, tabIndex: -1, onclick }, sign);
    };
    const toggle = () => (line.out = !line.out);
    // A line that is taken out stays in the list, so that a slip loses nothing.
    if (line.out) {
      const back = button("↶", `Put back ${name}`, toggle);
      return element("div", { className: "line" }, element("span"), element("del", {}, line.clue), back);
    }
    const lines = this.#draft[axis];
    const add = button("+", `Add a ${axis} before ${name}`, () => lines.splice(lines.indexOf(line), 0, { clue: "?", doubtful: true }));
    const drop = button("−", `Take out ${name}`, toggle);
    return element("div", { className: line.doubtful ? "line doubtful" : "line" }, element("span", {}, at + 1), input, add, drop);
  }

  #kept(axis) {
    return this.#draft[axis].filter(({ out }) => !out);
  }

  #keep() {
    attempt(() => sessionStorage.setItem(KEY, JSON.stringify(this.#draft)));
  }
}
