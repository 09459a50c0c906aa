// A board with its toolbar and undo history: what the two modes have in common.

import { Board } from "./board.js";
import { byId, dismissToast, element } from "./dom.js";
import { BLACK, EMPTY, withCells } from "./grid.js";
import { contrast } from "./painter.js";

export class Desk {
  #inks = {};
  #tool;

  /**
   * `history` holds states with a `grid`. `mode` has `blank`, `emptyLabel`, `changed(settled)`,
   * and optionally `isLocked(cell)`, `extraTools` (elements to put after the colours) and
   * `lettered` (whether colours show their letters).
   */
  constructor(root, history, mode) {
    root.append(byId("desk").content.cloneNode(true));
    this.history = history;
    this.mode = mode;
    this.tools = root.querySelector(".tools");
    this.swatches = [];
    this.eraser = this.#toolButton(EMPTY, { textContent: mode.emptyLabel });
    this.mover = this.#toolButton(null, { textContent: "Move", hidden: true });
    this.tools.append(...(mode.extraTools ?? []), this.eraser, this.mover);
    this.board = new Board(root, {
      blank: mode.blank,
      tool: () => this.#tool,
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

  commit(changes) {
    dismissToast();
    this.history.commit(changes);
    this.mode.changed(true);
  }

  /** Show a scene, with `inks` (colours by symbol) on the toolbar. */
  show(scene, inks, reserve) {
    this.board.show(scene, reserve);
    this.buttons.undo.disabled = !this.history.canUndo;
    this.buttons.redo.disabled = !this.history.canRedo;
    if (JSON.stringify(inks) === JSON.stringify(this.#inks)) return;
    this.#inks = inks;
    for (const swatch of this.swatches) swatch.remove();
    this.swatches = Object.entries(inks).map(([symbol, colour], at) => {
      const name = `Colour ${at + 1}`;
      const swatch = this.#toolButton(symbol, { className: "swatch", title: name, ariaLabel: name });
      const patch = element("span", {}, this.mode.lettered && symbol !== BLACK ? symbol : "");
      Object.assign(patch.style, { background: colour, color: contrast(colour) });
      swatch.append(patch);
      return swatch;
    });
    this.tools.prepend(...this.swatches);
    this.pick(this.#tool in inks ? this.#tool : Object.keys(inks)[0]);
  }

  pick(tool) {
    this.#tool = tool;
    for (const button of [...this.swatches, this.eraser, this.mover]) {
      button.setAttribute("aria-pressed", button.value === (tool ?? ""));
    }
    this.board.canvas.classList.toggle("moving", tool === null);
  }

  #toolButton(tool, properties) {
    return element("button", { ...properties, value: tool ?? "", onclick: () => this.pick(tool) });
  }

  #draw(cells) {
    const free = cells.filter((cell) => !this.mode.isLocked?.(cell));
    this.history.amend({ grid: withCells(this.history.state.grid, free) });
    this.mode.changed(false);
  }

  #travel(direction) {
    this.history[direction]();
    this.mode.changed(true);
  }

  #laidOut({ zoomed, largest, overflows }) {
    this.buttons.smaller.disabled = !zoomed;
    this.buttons.larger.disabled = largest;
    // A finger cannot both draw and scroll; a mouse has its wheel.
    this.mover.hidden = !(overflows && navigator.maxTouchPoints > 0);
    if (this.mover.hidden && this.#tool === null) this.pick(Object.keys(this.#inks)[0]);
  }

  #shortcut(event) {
    if (event.target.closest("input, textarea, select, dialog") || event.altKey) return;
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
