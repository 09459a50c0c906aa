// The person's drawings or games in the browser's storage. Nothing here overwrites other work.
//
// Each piece of work is a state with an `id`, under a key of its own. The latest is also under the
// mode's plain key, where the first release kept its only one, without an id.
//
// A stored state's `id` names its piece. In a tab, an `id` only ties together the states of one undo
// history, and `#seen` says which piece they are saved to: that changes when another tab claims it.

import { toast } from "./dom.js";
import { OpenPieces } from "./open-pieces.js";
import { attempt, stored } from "./storage.js";

const newId = () => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

const contentOf = (state) => JSON.stringify({ ...state, id: null, saved: null });

export class Shelf {
  #key;
  #mend;
  #open;
  #seen = new Map(); // by a state's id, the piece that this tab saves it to, and its content then
  #shown = null; // the state that this tab last saved or resumed
  #holdBack = false;

  /** `mend(state)` returns a sound state, or null for one that is beyond repair. */
  constructor(key, mend) {
    this.#key = key;
    this.#mend = mend;
    this.#open = new OpenPieces(key);
    // While a page is kept for the Back button, other tabs take it for closed.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#shown && this.save(this.#shown));
  }

  /** What this tab was working on, or else what any tab last was, or else null. */
  resume() {
    const latest = stored(this.#key);
    const state = this.#read(latest);
    if (latest !== null && !state?.id) return this.#adopt(latest, state);
    const own = this.#read(attempt(() => sessionStorage.getItem(this.#key))) ?? state;
    if (!own) return null;
    if ([null, contentOf(own)].includes(this.#contentAt(own.id))) {
      this.#use(own.id, own);
      this.#shown = own;
      attempt(() => sessionStorage.setItem(this.#key, JSON.stringify(own)));
      return own;
    }
    // Another tab has changed it since, so both versions stay.
    const copy = { ...own, id: newId() };
    this.save(copy);
    return copy;
  }

  /** Every piece of work, the latest first. One that cannot be read has no `state`. */
  list() {
    const keys = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(`${this.#key}.`));
    const items = keys.map((key) => ({ key, text: localStorage.getItem(key) }));
    for (const item of items) item.state = this.#read(item.text);
    return items.sort((one, other) => (other.state?.saved ?? 0) - (one.state?.saved ?? 0));
  }

  /** Every piece as its text, with this tab's work even if storage had no room for it. */
  texts() {
    const isKept = !this.#shown || this.#find(this.#shown);
    return [...(isKept ? [] : [JSON.stringify(this.#shown)]), ...this.list().map(({ text }) => text)];
  }

  /** The state to work on for something that is being opened: a new piece, unless it is there. */
  place(state) {
    this.#keepShown();
    const same = this.#find(state);
    return same ? this.take(same) : { ...state, id: newId() };
  }

  take({ state }) {
    this.#keepShown();
    // The undo history may hold older states of the same piece, which must not overwrite this one.
    const id = newId();
    this.#seen.set(id, { piece: state.id, content: contentOf(state) });
    return { ...state, id };
  }

  holds(item, state) {
    return item.key === `${this.#key}.${this.#seen.get(state.id)?.piece}`;
  }

  /** Whether it is still as it was listed. Another tab may have changed it. */
  isCurrent({ key, text }) {
    return [null, text].includes(stored(key));
  }

  remove({ key, state }) {
    localStorage.removeItem(key);
    if (!state) return;
    this.#open.forget(state.id);
    if (this.#read(stored(this.#key))?.id !== state.id) return;
    const next = this.list().find((item) => item.state);
    if (next) localStorage.setItem(this.#key, next.text);
    else localStorage.removeItem(this.#key);
  }

  save(state) {
    this.#shown = state;
    const saved = { ...state, id: this.#pieceFor(state), saved: Date.now() };
    const text = JSON.stringify(saved);
    attempt(() => sessionStorage.setItem(this.#key, text));
    try {
      localStorage.setItem(`${this.#key}.${saved.id}`, text);
      this.#use(state.id, saved);
      if (!this.#holdBack) localStorage.setItem(this.#key, text);
    } catch {
      toast("this browser's storage is full or switched off, so download your work or clear the shelf");
    }
  }

  /** Add the pieces of a downloaded shelf, each as its text. Returns how many were not here yet. */
  restore(texts) {
    const essence = (text, state) => (state ? contentOf(state) : text);
    const here = new Set(this.list().map(({ text, state }) => essence(text, state)));
    const before = here.size;
    for (const text of texts) {
      const state = this.#read(text);
      if (here.has(essence(text, state))) continue;
      const id = newId();
      localStorage.setItem(`${this.#key}.${id}`, state ? JSON.stringify({ ...state, id }) : text);
      here.add(essence(text, state));
    }
    return here.size - before;
  }

  /** Another tab may have deleted the work that this one is about to leave. */
  #keepShown() {
    if (this.#shown && !this.#find(this.#shown)) this.save(this.#shown);
  }

  /** The state's own piece, unless another tab has changed that or still shows it. */
  #pieceFor(state) {
    const { piece, content } = this.#seen.get(state.id) ?? { piece: state.id };
    const there = this.#contentAt(piece);
    const losesNothing = there === null || there === contentOf(state);
    return losesNothing || (there === content && !this.#open.isElsewhere(piece)) ? piece : newId();
  }

  #find(state) {
    return this.list().find((item) => item.state && contentOf(item.state) === contentOf(state));
  }

  #use(id, saved) {
    this.#seen.set(id, { piece: saved.id, content: contentOf(saved) });
    this.#open.show(saved.id);
  }

  #contentAt(piece) {
    const text = stored(`${this.#key}.${piece}`);
    return text && contentOf(this.#read(text));
  }

  #read(text) {
    return attempt(() => this.#mend(JSON.parse(text)));
  }

  /** Put what the plain key holds on the shelf, as it is if it cannot be read. */
  #adopt(text, state) {
    const id = newId();
    const kept = state ? JSON.stringify({ ...state, id, saved: Date.now() }) : text;
    try {
      localStorage.setItem(`${this.#key}.${id}`, kept);
      if (state) {
        this.#use(id, { ...state, id });
        localStorage.setItem(this.#key, kept);
      } else {
        localStorage.removeItem(this.#key);
      }
    } catch {
      this.#holdBack = true;
    }
    if (!state) toast("some saved work cannot be read; it is kept on the shelf, where you can download it");
    return state && { ...state, id };
  }
}
