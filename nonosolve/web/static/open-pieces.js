// Which piece of a shelf each tab shows, so that no other tab saves over it.
//
// A tab says so in storage, since it may be asleep when another needs to know. One that crashes
// leaves its mark behind, which costs only a spare copy of that piece.

import { attempt } from "./storage.js";

const TAB = Math.random().toString(36).slice(2);

export class OpenPieces {
  #prefix;
  #own = null;

  constructor(shelfKey) {
    this.#prefix = `open-in-a-tab.${shelfKey.replaceAll(".", "-")}`;
    addEventListener("pagehide", () => this.#unmark());
    addEventListener("pageshow", () => this.#mark());
  }

  show(piece) {
    const key = `${this.#prefix}.${piece}.${TAB}`;
    if (key !== this.#own) this.#unmark();
    this.#own = key;
    this.#mark();
  }

  isElsewhere(piece) {
    return this.#marksOf(piece).some((key) => key !== this.#own);
  }

  forget(piece) {
    for (const key of this.#marksOf(piece)) localStorage.removeItem(key);
  }

  #marksOf(piece) {
    return attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(`${this.#prefix}.${piece}.`));
  }

  #mark() {
    if (this.#own) attempt(() => localStorage.setItem(this.#own, ""));
  }

  #unmark() {
    if (this.#own) attempt(() => localStorage.removeItem(this.#own));
  }
}
