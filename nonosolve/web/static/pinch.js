// Two fingers on a board, which zoom and move it.

export class Pinch {
  #fingers = new Map();
  #last = null;
  #begun = false;

  /** Whether a second finger has come down, and some finger is still there. */
  get active() {
    return this.#begun;
  }

  press(event) {
    if (event.pointerType !== "touch") return;
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, event);
    this.#begun = this.#fingers.size > 1;
    this.#last = this.#span();
  }

  /** How much the fingers have spread and where they were and are, or null if this is no pinch. */
  move(event) {
    if (!this.#fingers.has(event.pointerId)) return null;
    this.#fingers.set(event.pointerId, event);
    const [from, to] = [this.#last, this.#span()];
    this.#last = to;
    return from && to && { factor: to.distance / from.distance, from, to };
  }

  release(event) {
    this.#fingers.delete(event.pointerId);
    this.#begun &&= this.#fingers.size > 0;
    this.#last = this.#span();
  }

  #span() {
    if (this.#fingers.size !== 2) return null;
    const [one, other] = this.#fingers.values();
    return {
      clientX: (one.clientX + other.clientX) / 2,
      clientY: (one.clientY + other.clientY) / 2,
      distance: Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)),
    };
  }
}
