// Undo and redo over immutable states, with the present one kept on a shelf.

const DEPTH = 300;

export class History {
  #past = [];
  #future = [];
  #settled;
  #typing = null;

  /** Starts from the work that `shelf` was last used for, or else from `fallback`. */
  constructor(shelf, fallback) {
    this.shelf = shelf;
    this.state = this.#settled = shelf.resume() ?? shelf.place(fallback);
  }

  /** Go on from another state, with nothing to undo. */
  startFrom(state) {
    [this.#past, this.#future] = [[], []];
    this.state = this.#settled = state;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The state before the step that is under way. */
  get settled() {
    return this.#settled;
  }

  /** Change the state without ending the step, as in the middle of a stroke. */
  amend(changes) {
    this.state = { ...this.state, ...changes };
  }

  /** End the step, which undo will then take back as a whole. Keys in one `field` are one step. */
  commit(changes = {}, field = null) {
    this.amend(changes);
    if (JSON.stringify(this.state) === JSON.stringify(this.#settled)) return;
    if (!field || field !== this.#typing) this.#past = [...this.#past.slice(1 - DEPTH), this.#settled];
    this.#future = [];
    this.#settle(this.state);
    this.#typing = field;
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
    this.#typing = null;
    this.shelf.save(state);
  }
}
