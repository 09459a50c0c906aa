// The person's drawings or games in the browser's storage. Nothing here overwrites other work.
//
// Each piece of work is a state with an `id`, under a key of its own. The latest is also under the
// mode's plain key, where the first release kept its only one, without an id.

import { toast } from "./dom.js";

export const newId = () => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

const withoutId = (state) => JSON.stringify({ ...state, id: null, saved: null });

/** Storage may be forbidden, and then it reads as empty. */
function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export class Shelf {
  #key;
  #mend;
  #seen = new Map(); // by id, the key that this tab uses, and the text that it last saw there
  #holdBack = false;

  /** `mend(state)` returns a sound state, or null for one that is beyond repair. */
  constructor(key, mend) {
    this.#key = key;
    this.#mend = mend;
  }

  /** What this tab was working on, or else what any tab last was, or else null. */
  resume() {
    const latest = attempt(() => localStorage.getItem(this.#key));
    const state = this.#read(latest);
    if (latest !== null && !state?.id) return this.#adopt(latest, state);
    const own = this.#read(attempt(() => sessionStorage.getItem(this.#key))) ?? state;
    if (!own) return null;
    const stored = attempt(() => localStorage.getItem(`${this.#key}.${own.id}`));
    if (stored === null || withoutId(this.#read(stored)) === withoutId(own)) {
      this.#seen.set(own.id, { id: own.id, text: stored });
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

  /** The state to work on for something that is being opened: a new piece, unless it is there. */
  place(state) {
    const same = this.list().find((item) => item.state && withoutId(item.state) === withoutId(state));
    return same ? this.take(same) : { ...state, id: newId() };
  }

  take({ state, text }) {
    // The undo history may hold older states of the same piece, which must not overwrite this one.
    const id = newId();
    this.#seen.set(id, { id: state.id, text });
    return { ...state, id };
  }

  holds(item, state) {
    return item.key === `${this.#key}.${this.#seen.get(state.id)?.id}`;
  }

  remove({ key }) {
    localStorage.removeItem(key);
  }

  save(state) {
    const seen = this.#seen.get(state.id) ?? { id: state.id, text: null };
    const stored = attempt(() => localStorage.getItem(`${this.#key}.${seen.id}`));
    const id = stored === null || stored === seen.text ? seen.id : newId();
    const text = JSON.stringify({ ...state, id, saved: Date.now() });
    attempt(() => sessionStorage.setItem(this.#key, text));
    try {
      localStorage.setItem(`${this.#key}.${id}`, text);
      this.#seen.set(state.id, { id, text });
      if (!this.#holdBack) localStorage.setItem(this.#key, text);
    } catch {
      toast("this browser's storage is full or switched off, so download your work or clear the shelf");
    }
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
      this.#seen.set(id, { id, text: kept });
      if (state) localStorage.setItem(this.#key, kept);
      else localStorage.removeItem(this.#key);
    } catch {
      this.#holdBack = true;
    }
    if (!state) toast("some saved work cannot be read; it is kept on the shelf, where you can download it");
    return state && { ...state, id };
  }
}
