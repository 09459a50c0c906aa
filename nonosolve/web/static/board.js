// A grid that takes strokes from the mouse, a finger or the keyboard.

import { clueText } from "./clues.js";
import { EMPTY, UNDECIDED, cellsBetween } from "./grid.js";
import { gutters, measure, paint } from "./painter.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ZOOM_STEP = 1.35;
const clamp = (value, most) => Math.max(0, Math.min(most, value));

export class Board {
  #zoom = 0;
  #cursor = { row: 0, column: 0 };
  #stroke = null;
  #frame = 0;
  #scene;
  #layout;
  #painted;
  #gutters;

  /**
   * `owner` has `blank` (the symbol of an untouched cell), `tool()` (the symbol to lay, or null to
   * let a finger scroll), `draw(cells)`, `endStroke()` and `laidOut({zoomed, largest, overflows})`.
   */
  constructor(root, owner) {
    this.owner = owner;
    this.canvas = root.querySelector("canvas");
    this.scroller = root.querySelector(".scroller");
    this.marker = root.querySelector(".cursor");
    this.position = root.querySelector(".position");
    const listeners = {
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#move(event),
      lostpointercapture: (event) => this.#release(event),
      pointerleave: () => this.#leave(),
      blur: () => this.#leave(),
      focus: () => this.canvas.matches(":focus-visible") && this.#point(this.#cursor),
      keydown: (event) => this.#key(event),
      contextrestored: () => {
        this.#painted = null;
        this.#redraw();
      },
      contextmenu: (event) => event.preventDefault(),
    };
    for (const entry of Object.entries(listeners)) this.canvas.addEventListener(...entry);
    new ResizeObserver(() => this.#redraw()).observe(this.scroller, { box: "border-box" });
  }

  /** Show a scene, as painter.js describes it. `reserve` is the least room to keep for clues. */
  show(scene, reserve = { across: 1, down: 1 }) {
    this.#scene = scene;
    // The grid must not shift under a stroke when a clue grows.
    if (!this.#stroke) {
      const { across, down } = gutters(scene.clues);
      this.#gutters = { across: Math.max(across, reserve.across), down: Math.max(down, reserve.down) };
    }
    this.#cursor = this.#inside(this.#cursor);
    this.#redraw();
  }

  zoomBy(steps) {
    this.#zoom = Math.max(0, this.#zoom + steps);
    this.#redraw();
  }

  /** Scroll a cell into view, should the board be larger than its window. */
  reveal({ row, column }) {
    if (!this.#layout) return;
    const { cell, left, top } = this.#layout;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const near = (now, at, room) => Math.min(at - cell, Math.max(now, at + 2 * cell - room));
    this.scroller.scrollTo(
      near(scrollLeft, left + column * cell, clientWidth),
      near(scrollTop, top + row * cell, clientHeight),
    );
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const room = { width: this.scroller.offsetWidth - 1, height: this.scroller.offsetHeight - 1 };
      if (!this.#scene || room.width <= 0) return;
      this.#layout = measure(this.#scene.grid, this.#gutters, room, ZOOM_STEP ** this.#zoom);
      this.#painted = paint(this.canvas, this.#layout, this.#scene, this.#painted);
      const { cell, left, top, largest, overflows } = this.#layout;
      Object.assign(this.canvas.dataset, { cell, left, top });
      this.owner.laidOut({ zoomed: this.#zoom > 0, largest, overflows });
      if (!this.marker.hidden) this.#point(this.#cursor);
      else if (this.position.textContent) this.#describe(this.#cursor);
    });
  }

  #inside({ row, column }) {
    const { grid } = this.#scene;
    return { row: clamp(row, grid.length - 1), column: clamp(column, grid[0].length - 1) };
  }

  /** The nearest cell to the pointer, and whether the pointer is really on it. */
  #locate(event) {
    const box = this.canvas.getBoundingClientRect();
    const { cell, left, top } = this.#layout;
    const row = Math.floor((event.clientY - box.top - top) / cell);
    const column = Math.floor((event.clientX - box.left - left) / cell);
    const nearest = this.#inside({ row, column });
    return [nearest, nearest.row === row && nearest.column === column];
  }

  #point({ row, column }) {
    if (!this.#layout) return;
    this.#cursor = { row, column };
    const { cell, left, top } = this.#layout;
    this.marker.hidden = false;
    this.marker.style.width = this.marker.style.height = `${cell + 1}px`;
    this.marker.style.translate = `${left + column * cell}px ${top + row * cell}px`;
    this.#describe(this.#cursor);
  }

  #describe({ row, column }) {
    const { grid, clues } = this.#scene;
    const state = { [EMPTY]: "empty", [UNDECIDED]: "undecided" }[grid[row][column]] ?? "filled";
    const text = [
      `Row ${row + 1}: ${clueText(clues.rows[row])}`,
      `Column ${column + 1}: ${clueText(clues.columns[column])}`,
      state,
    ].join("  ·  ");
    if (this.position.textContent !== text) this.position.textContent = text;
  }

  #leave() {
    this.marker.hidden = true;
  }

  /** Laying a symbol on a cell that already has it takes it off again. */
  #toggled({ row, column }, symbol) {
    return this.#scene.grid[row][column] === symbol ? this.owner.blank : symbol;
  }

  #press(event) {
    if (!this.#layout || this.#stroke || event.button === 1) return;
    // A field that is being typed in must hand over its value before the stroke redraws it.
    this.canvas.focus({ preventScroll: true });
    const [cell, onGrid] = this.#locate(event);
    if (!onGrid) return;
    this.#point(cell);
    const tool = event.button === 2 ? EMPTY : this.owner.tool();
    if (tool === null) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#stroke = { pointer: event.pointerId, value: this.#toggled(cell, tool), last: cell };
    this.#extend(cell);
  }

  #move(event) {
    if (!this.#layout) return;
    const [cell, onGrid] = this.#locate(event);
    if (this.#stroke?.pointer === event.pointerId) {
      const { last } = this.#stroke;
      if (cell.row !== last.row || cell.column !== last.column) this.#extend(cell);
    }
    if (onGrid) this.#point(cell);
    else this.#leave();
  }

  #extend(cell) {
    const { last, value } = this.#stroke;
    this.#stroke.last = cell;
    this.owner.draw(cellsBetween(this.#inside(last), cell).map((at) => ({ ...at, value })));
  }

  #release(event) {
    if (this.#stroke?.pointer !== event.pointerId) return;
    this.#stroke = null;
    this.owner.endStroke();
  }

  #key(event) {
    if (!this.#layout || event.ctrlKey || event.metaKey || event.altKey) return;
    let cell = this.#cursor;
    let value = null;
    if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key];
      if (event.shiftKey) value = this.#scene.grid[cell.row][cell.column];
      cell = this.#inside({ row: cell.row + down, column: cell.column + across });
    } else if (event.key === " " || event.key === "Enter") {
      value = this.#toggled(cell, this.owner.tool() ?? this.owner.blank);
    } else if (event.key.toLowerCase() === "x") {
      value = this.#toggled(cell, EMPTY);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      value = this.owner.blank;
    } else {
      return;
    }
    event.preventDefault();
    if (value !== null) {
      this.owner.draw([{ ...cell, value }]);
      this.owner.endStroke();
    }
    this.#point(cell);
    this.reveal(cell);
  }
}
