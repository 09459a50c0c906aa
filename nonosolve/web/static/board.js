// A grid that takes strokes from the mouse, a finger or the keyboard.

import { clueText } from "./clues.js";
import { EMPTY, UNDECIDED, cellsBetween } from "./grid.js";
import { gutters, measure, paint } from "./painter.js";
import { Pinch } from "./pinch.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ZOOM_STEP = 1.35;
const clamp = (value, most) => Math.max(0, Math.min(most, value));

export class Board {
  #zoom = 1;
  #pinch = new Pinch();
  #subject;
  #cursor = { row: 0, column: 0 };
  #stroke = null;
  #frame = 0;
  #scene;
  #layout;
  #painted;
  #gutters;

  /**
   * `owner` has `blank` (the symbol of an untouched cell), `tool()` (the symbol to lay, or null to
   * let a finger scroll), `valueAt(cell)`, `likeOnly`, `draw(cells)` (the whole stroke so far),
   * `endStroke()` and `laidOut({zoomed, largest})`.
   */
  constructor(root, owner) {
    this.owner = owner;
    this.canvas = root.querySelector("canvas");
    this.scroller = root.querySelector(".scroller");
    this.sheet = root.querySelector(".sheet");
    this.marker = root.querySelector(".cursor");
    this.position = root.querySelector(".position");
    const listeners = {
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#move(event),
      pointerup: (event) => this.#release(event),
      pointercancel: (event) => this.#release(event),
      lostpointercapture: (event) => this.#release(event),
      // A stroke or a pinch must not start a scroll, whose fling would also swallow the next tap.
      touchstart: (event) => (this.#stroke || this.#pinch.active) && event.cancelable && event.preventDefault(),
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
    this.scroller.addEventListener("scroll", () => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(this.scroller, { box: "border-box" });
  }

  /**
   * Show a scene, as painter.js describes it. `reserve` is the least room to keep for clues. The zoom
   * and that room stay as they are until the scene has another `subject`, so nothing shifts.
   */
  show(scene, reserve = { across: 1, down: 1 }) {
    this.#scene = scene;
    if (scene.subject !== this.#subject) {
      const { across, down } = gutters(scene.clues);
      this.#gutters = { across: Math.max(across, reserve.across), down: Math.max(down, reserve.down) };
      [this.#subject, this.#zoom] = [scene.subject, 1];
      this.#measure();
    }
    this.#cursor = this.#inside(this.#cursor);
    this.#redraw();
  }

  zoomBy(steps) {
    if (!this.#layout) return;
    const { x, y, width, height } = this.scroller.getBoundingClientRect();
    const middle = { clientX: x + width / 2, clientY: y + height / 2 };
    // The smallest cells are whole pixels, which a step must still change.
    const { cell } = this.#layout;
    const wanted = cell + steps * Math.max(1, cell * (steps > 0 ? ZOOM_STEP - 1 : 1 - 1 / ZOOM_STEP));
    this.#zoom = cell / this.#layout.fitted;
    this.#zoomAbout({ factor: wanted / cell, from: middle, to: middle });
  }

  /** Scroll a cell into view, or with only a `row` or a `column` that line. */
  reveal({ row, column }) {
    if (!this.#layout) return;
    const { cell, left, top } = this.#layout;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const near = (now, at, room) => (at === undefined ? now : Math.min((at - 1) * cell, Math.max(now, (at + 2) * cell - room)));
    this.scroller.scrollTo(near(scrollLeft, column, clientWidth - left), near(scrollTop, row, clientHeight - top));
  }

  /** Zoom so that what was under the point `from` comes to lie under `to`. */
  #zoomAbout({ factor, from, to }) {
    const before = this.#place(from);
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, this.#layout.mostZoom));
    this.#measure();
    const after = this.#place(to);
    const { cell } = this.#layout;
    this.scroller.scrollBy((before.column - after.column) * cell, (before.row - after.row) * cell);
    this.#redraw();
  }

  /** Whether there is room for the board, which a hidden mode lacks. */
  #measure() {
    const room = { width: this.scroller.offsetWidth - 1, height: this.scroller.offsetHeight - 1 };
    if (!this.#scene || room.width <= 0) return false;
    this.#layout = measure(this.#scene.grid, this.#gutters, room, this.#zoom);
    Object.assign(this.sheet.style, { width: `${this.#layout.width}px`, height: `${this.#layout.height}px` });
    return true;
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (!this.#measure()) return;
      const { cell, fitted, left, top, largest, width, height } = this.#layout;
      const { scrollLeft: x, scrollTop: y, clientWidth, clientHeight } = this.scroller;
      const pane = { x, y, width: Math.min(width, clientWidth), height: Math.min(height, clientHeight) };
      this.#painted = paint(this.canvas, this.#layout, pane, this.#scene, this.#painted);
      Object.assign(this.canvas.dataset, { cell, left: left - x, top: top - y });
      this.owner.laidOut({ zoomed: cell > fitted, largest });
      if (!this.marker.hidden) this.#point(this.#cursor);
      else if (this.position.textContent) this.#describe(this.#cursor);
    });
  }

  #inside({ row, column }) {
    const { grid } = this.#scene;
    return { row: clamp(row, grid.length - 1), column: clamp(column, grid[0].length - 1) };
  }

  /** Where a point of the screen lies on the grid, in cells and their fractions. */
  #place({ clientX, clientY }) {
    const box = this.sheet.getBoundingClientRect();
    const { cell, left, top } = this.#layout;
    return { row: (clientY - box.top - top) / cell, column: (clientX - box.left - left) / cell };
  }

  /** The nearest cell to the pointer, and whether the pointer is really on it and not on a clue. */
  #locate(event) {
    const place = this.#place(event);
    const [row, column] = [Math.floor(place.row), Math.floor(place.column)];
    const nearest = this.#inside({ row, column });
    const box = this.canvas.getBoundingClientRect();
    const clear = event.clientX >= box.left + this.#layout.left && event.clientY >= box.top + this.#layout.top;
    return [nearest, clear && nearest.row === row && nearest.column === column];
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
    const { grid, clues, lines = [] } = this.#scene;
    const fault = (name, at) => (lines.some(({ broken, axis, index }) => broken && axis === name && index === at) ? " (cannot fit)" : "");
    const state = { [EMPTY]: "empty", [UNDECIDED]: "undecided" }[grid[row][column]] ?? "filled";
    const text = [
      `Row ${row + 1}: ${clueText(clues.rows[row])}${fault("row", row)}`,
      `Column ${column + 1}: ${clueText(clues.columns[column])}${fault("column", column)}`,
      state,
    ].join("  ·  ");
    if (this.position.textContent !== text) this.position.textContent = text;
  }

  #leave() {
    this.marker.hidden = true;
  }

  /** Laying a symbol on a cell that already has it takes it off again. */
  #toggled(cell, symbol) {
    return this.owner.valueAt(cell) === symbol ? this.owner.blank : symbol;
  }

  #press(event) {
    this.#pinch.press(event);
    if (this.#pinch.active && this.#stroke) {
      this.owner.draw([]);
      this.#stroke = null;
      this.owner.endStroke();
    }
    if (!this.#layout || this.#stroke || this.#pinch.active || event.button === 1) return;
    // A field that is being typed in must hand over its value before the stroke redraws it.
    this.canvas.focus({ preventScroll: true });
    const [cell, onGrid] = this.#locate(event);
    if (!onGrid) return;
    this.#point(cell);
    const tool = event.button === 2 ? EMPTY : this.owner.tool();
    if (tool === null) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#stroke = { pointer: event.pointerId, value: this.#toggled(cell, tool), first: cell };
    this.#extend(cell);
  }

  #move(event) {
    if (!this.#layout) return;
    const pinched = this.#pinch.move(event);
    if (pinched) return this.#zoomAbout(pinched);
    const [cell, onGrid] = this.#locate(event);
    if (this.#stroke?.pointer === event.pointerId) {
      const { last } = this.#stroke;
      if (cell.row !== last.row || cell.column !== last.column) this.#extend(cell);
    }
    if (onGrid) this.#point(cell);
    else this.#leave();
  }

  #extend(cell) {
    const { value } = this.#stroke;
    const first = this.#inside(this.#stroke.first);
    const alike = (at) => !this.owner.likeOnly || this.owner.valueAt(at) === this.owner.valueAt(first);
    this.#stroke.last = cell;
    this.owner.draw(cellsBetween(first, cell).filter(alike).map((at) => ({ ...at, value })));
  }

  #release(event) {
    this.#pinch.release(event);
    if (this.#stroke?.pointer !== event.pointerId) return;
    this.#stroke = null;
    this.owner.endStroke();
  }

  #key(event) {
    if (!this.#layout || this.#stroke || event.ctrlKey || event.metaKey || event.altKey) return;
    let cell = this.#cursor;
    let value = null;
    if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key];
      if (event.shiftKey) value = this.owner.valueAt(cell);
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
