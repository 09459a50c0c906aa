// Undo and redo over immutable states, with the present one kept across reloads.

const DEPTH = 300;

export class History {
  #key;
  #past = [];
  #future = [];
  #settled;

  /** Starts from what was saved under `key`, if `isSound` accepts it, or else from `fallback`. */
  constructor(key, isSound, fallback) {
    this.#key = key;
    this.state = fallback;
    try {
      const saved = JSON.parse(localStorage.getItem(key));
      if (saved && isSound(saved)) this.state = saved;
    } catch {
      // Storage is forbidden or damaged, so start afresh.
    }
    this.#settled = this.state;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Change the state without ending the step, as in the middle of a stroke. */
  amend(changes) {
    this.state = { ...this.state, ...changes };
  }

  /** End the step, which undo will then take back as a whole. */
  commit(changes = {}) {
    this.amend(changes);
    if (JSON.stringify(this.state) === JSON.stringify(this.#settled)) return;
    this.#past = [...this.#past.slice(1 - DEPTH), this.#settled];
    this.#future = [];
    this.#settle(this.state);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#settled);
    this.#settle(from.pop());
  }

  #settle(state) {
    this.state = this.#settled = state;
    try {
      localStorage.setItem(this.#key, JSON.stringify(state));
    } catch {
      // Without storage the page still works, but forgets on reload.
    }
  }
}
