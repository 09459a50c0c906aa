// What a player has done in a page that needs no service. A History takes it for its shelf,
// and so calls `resume`, `place` and `save`.
//
// A puzzle's `key` is a digest of the shape of its clues, so progress follows it into a later edition
// of the page, even in other colours. Under that key is `{version, grid, won, earlier}`, with the
// inks lettered as `storedAs` says. `earlier` has the grids that were put aside, the latest first.
// The third release kept `{version, grid, won}` in the puzzle's own letters, under `formerKey`.

import { toast } from "./dom.js";
import { isWon, mendedGame, newGame } from "./game.js";
import { attempt, stored } from "./storage.js";

const PREFIX = "nonosolve-play.";
const VERSION = 1;
const MOST_EARLIER = 10;

const lettered = (grid, letters) => grid?.map?.((row) => String(row).replace(/[^.?]/g, (ink) => letters[ink] ?? "?"));
const inverse = (letters) => Object.fromEntries(Object.entries(letters).map((pair) => pair.toReversed()));
const isBegun = ({ puzzle, grid }) => String(grid) !== String(newGame(puzzle).grid);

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

  gameOf(puzzle, grid = this.#recordOf(puzzle).grid) {
    return newGame(puzzle, mendedGame({ puzzle, grid })?.grid);
  }

  /** Starting again does not take a win back. */
  hasWon(puzzle) {
    return this.#recordOf(puzzle).won === true;
  }

  hasBegun(puzzle) {
    return isBegun(this.gameOf(puzzle));
  }

  hasEarlier(game) {
    return this.#others(game).length > 0;
  }

  /** Saves a record from under a former key again, so that it too survives a change of colours. */
  adopt(puzzle) {
    if (!stored(PREFIX + puzzle.key) && stored(PREFIX + puzzle.formerKey)) this.save(this.gameOf(puzzle));
  }

  /** A blank game, with the present marks put aside. */
  startAgain(game) {
    if (isBegun(game)) this.save(game, [game.grid, ...this.#others(game)].slice(0, MOST_EARLIER));
    return newGame(game.puzzle);
  }

  /** The marks that were last put aside. They stay there too, or Undo could lose them. */
  bringBack(game) {
    const [grid, ...rest] = this.#others(game);
    const brought = this.gameOf(game.puzzle, grid);
    this.save(brought, [...rest, ...(isBegun(game) ? [game.grid] : []), grid].slice(-MOST_EARLIER - 1));
    return brought;
  }

  #others(game) {
    return this.#recordOf(game.puzzle).earlier.filter((grid) => String(grid) !== String(game.grid));
  }

  save(game, earlier = this.#recordOf(game.puzzle).earlier) {
    const { puzzle } = game;
    const [grid, ...aside] = [game.grid, ...earlier].map((own) => lettered(own, puzzle.storedAs));
    const record = { version: VERSION, grid, won: this.hasWon(puzzle) || isWon(game), earlier: aside };
    try {
      localStorage.setItem(PREFIX + puzzle.key, JSON.stringify(record));
      this.#unsaved.delete(puzzle.key);
    } catch {
      if (!this.#unsaved.size) toast("this browser does not let the page keep your progress, so a reload loses it");
      this.#unsaved.set(puzzle.key, record);
    }
  }

  #recordOf({ key, formerKey, storedAs }) {
    const at = (name) => attempt(() => JSON.parse(stored(PREFIX + name)));
    const record = this.#unsaved.get(key) ?? at(key);
    if (!record) return { ...at(formerKey), earlier: [] };
    const [grid, ...earlier] = [record.grid, ...(record.earlier ?? [])].map((own) => lettered(own, inverse(storedAs)));
    return { won: record.won, grid, earlier };
  }
}
