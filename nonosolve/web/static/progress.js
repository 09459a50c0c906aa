// What a player has done in a page that needs no service. A History takes it for its shelf,
// and so calls `resume`, `place` and `save`.
//
// A puzzle's `key` is a digest of its clues, so progress follows it into a later edition of the
// page. Under that key is `{version, grid, won}`.

import { toast } from "./dom.js";
import { isWon, mendedGame, newGame } from "./game.js";
import { askToPersist, attempt, stored } from "./storage.js";

const PREFIX = "nonosolve-play.";
const VERSION = 1;

export class Progress {
  #unsaved = new Map(); // where storage is forbidden, as in a sandboxed frame

  /** `changedElsewhere(key)` is called when another tab has saved a puzzle. */
  constructor(changedElsewhere) {
    addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changedElsewhere(key.slice(PREFIX.length)));
  }

  resume() {
    return null;
  }

  place(game) {
    return game;
  }

  gameOf(puzzle) {
    const { grid } = this.#recordOf(puzzle);
    return newGame(puzzle, mendedGame({ puzzle, grid })?.grid);
  }

  /** Starting again does not take a win back. */
  hasWon(puzzle) {
    return this.#recordOf(puzzle).won === true;
  }

  save(game) {
    const { puzzle, grid } = game;
    const record = { version: VERSION, grid, won: this.hasWon(puzzle) || isWon(game) };
    try {
      localStorage.setItem(PREFIX + puzzle.key, JSON.stringify(record));
      this.#unsaved.delete(puzzle.key);
    } catch {
      if (!this.#unsaved.size) toast("this browser does not let the page keep your progress, so a reload loses it");
      this.#unsaved.set(puzzle.key, record);
    }
    askToPersist();
  }

  #recordOf({ key }) {
    return this.#unsaved.get(key) ?? attempt(() => JSON.parse(stored(PREFIX + key))) ?? {};
  }
}
