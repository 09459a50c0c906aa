// A board with its toolbar and undo history: what the two modes have in common.

import { Board } from "./board.js";
import { byId, dismissToast, element } from "./dom.js";
import { EMPTY, withCells } from "./grid.js";
import { contrast } from "./painter.js";

export class Desk {
  #inks = {};
  #tool;

  /**
   * `history` holds states with a `grid`. `mode` has `blank`, `emptyLabel`, `changed(settled)`,
   * and optionally `isLocked(cell)`, `extraTools` (elements to put after the colours),
   * `likeOnly` (whether a stroke changes only cells
   * like its first), `picked()` and `leaving()` (called before other work takes the desk).
   */
  constructor(root, history, mode) {
    root.append(byId("desk").content.cloneNode(true));
    this.history = history;
    this.mode = mode;
    this.tools = root.querySelector(".tools");
    this.swatches = [];
    this.eraser = this.#toolButton(EMPTY, { textContent: mode.emptyLabel });
    // A finger cannot both draw and scroll; a mouse has its wheel.
    this.mover = this.#toolButton(null, { textContent: "Move", hidden: !navigator.maxTouchPoints });
    this.tools.append(...(mode.extraTools ?? []));
    root.querySelector(".actions").prepend(this.eraser, this.mover);
    this.board = new Board(root, {
      blank: mode.blank,
      likeOnly: mode.likeOnly,
      tool: () => this.#tool,
      valueAt: ({ row, column }) => history.settled.grid[row][column],
      draw: (cells) => this.#draw(cells),
      endStroke: () => this.commit(),
      laidOut: (view) => this.#laidOut(view),
    });
    const actions = {
      undo: () => this.#travel("undo"),
      redo: () => this.#travel("redo"),
      smaller: () => this.board.zoomBy(-1),
      larger: () => this.board.zoomBy(1),
    };
    this.buttons = {};
    for (const [name, action] of Object.entries(actions)) {
      this.buttons[name] = root.querySelector(`[data-action="${name}"]`);
      this.buttons[name].onclick = action;
    }
    addEventListener("keydown", (event) => root.offsetParent && this.#shortcut(event));
  }

  get tool() {
    return this.#tool;
  }

  commit(changes, field) {
    dismissToast();
    this.history.commit(changes, field);
    this.mode.changed(true);
  }

  /** Work on something new. What was here stays on the shelf. */
  open(state) {
    this.replace(this.history.shelf.place(state));
  }

  replace(state) {
    this.mode.leaving?.();
    this.history.state = state;
    this.commit();
  }

  /** Show a scene, with `inks` (colours by symbol) on the toolbar. */
  show(scene, inks, reserve) {
    this.board.show(scene, reserve);
    this.showHistory();
    if (JSON.stringify(inks) === JSON.stringify(this.#inks)) return;
    this.#inks = inks;
    for (const swatch of this.swatches) swatch.remove();
    this.swatches = Object.entries(inks).map(([symbol, colour], at) => {
      const name = `Colour ${at + 1}`;
      const swatch = this.#toolButton(symbol, { className: "swatch", title: name, ariaLabel: name });
      const patch = element("span", {}, Object.keys(inks).length > 1 && at < 9 ? at + 1 : "");
      Object.assign(patch.style, { background: colour, color: contrast(colour) });
      swatch.append(patch);
      return swatch;
    });
    this.tools.prepend(...this.swatches);
    this.pick(this.#tool in inks ? this.#tool : Object.keys(inks)[0]);
  }

  showHistory() {
    this.buttons.undo.disabled = !this.history.canUndo;
    this.buttons.redo.disabled = !this.history.canRedo;
  }

  pick(tool) {
    this.#tool = tool;
    for (const button of [...this.swatches, this.eraser, this.mover]) {
      button.setAttribute("aria-pressed", button.value === (tool ?? ""));
    }
    this.board.canvas.classList.toggle("moving", tool === null);
    this.mode.picked?.();
  }

  #toolButton(tool, properties) {
    return element("button", { ...properties, value: tool ?? "", onclick: () => this.pick(tool) });
  }

  #draw(cells) {
    const free = cells.filter((cell) => !this.mode.isLocked?.(cell));
    this.history.amend({ grid: withCells(this.history.settled.grid, free) });
    this.mode.changed(false);
  }

  #travel(direction) {
    this.history[direction]();
    this.mode.changed(true);
  }

  #laidOut({ zoomed, largest }) {
    this.buttons.smaller.disabled = !zoomed;
    this.buttons.larger.disabled = largest;
  }

  #shortcut(event) {
    if (event.target.closest?.("input, textarea, select, dialog") || event.altKey) return;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      this.#travel(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (/^[1-9]$/.test(key)) {
      this.swatches[key - 1]?.click();
    }
  }
}
