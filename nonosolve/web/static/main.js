// Starts the two modes, and shows the one that the address names.

import { Design } from "./design.js";
import { choose } from "./dialog.js";
import { byId, complain, toast } from "./dom.js";
import { guardDoubleClicks } from "./double-click.js";
import { chooseFrom, puzzleFrom, read, watchFiles } from "./files.js";
import { isLink, puzzleIn } from "./link.js";
import { cancelOpening, whileOpening } from "./opening.js";
import { isShelfFile, restoreShelves } from "./shelves.js";
import { Solve } from "./solve.js";

const currentMode = () => (location.hash === "#solve" || isLink(location.hash) ? "solve" : "design");

function showMode() {
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.hash.slice(1);
    byId(name).hidden = name !== currentMode();
    link.ariaCurrent = name === currentMode() ? "page" : null;
  }
  scrollTo(0, 0);
}

async function start() {
  const solve = await Solve.start();
  const play = (found) => {
    solve.open(found);
    location.hash = "#solve";
  };
  const design = new Design((puzzle) => play({ puzzle }));

  async function openFile(file) {
    if (await isShelfFile(file)) return toast(await restoreShelves(file));
    const isSolving = currentMode() === "solve";
    const found = await whileOpening(`reading ${file.name}`, (signal) => puzzleFrom(file, isSolving, signal));
    if (!found) return;
    if (found.reading) return solve.openPhoto(found);
    if (isSolving) return solve.open(found);
    const wish = found.puzzle.goal ? "answer" : await choose(byId("spoiler-dialog"));
    if (wish === "play") return play({ ...found, secret: true });
    if (wish !== "answer") return;
    // A drawing has no place for a player's marks, so they go to the other mode's shelf.
    if (found.marks) solve.open(found);
    await design.open(found);
  }

  async function followAddress() {
    const fragment = location.hash;
    showMode();
    if (!isLink(fragment)) return;
    const vetted = async (signal) => chooseFrom(await read({ puzzle: await puzzleIn(fragment), name: "this link" }, signal));
    try {
      const found = await whileOpening("opening the link", vetted);
      if (found) solve.openShared(found.puzzle);
    } catch (error) {
      return solve.showBadLink(error.message); // the link stays too, so that a reload tries again
    }
    // Now a reload goes on with whatever is open then.
    if (location.hash === fragment) history.replaceState(null, "", "#solve");
  }

  guardDoubleClicks();
  byId("working").querySelector("button").onclick = cancelOpening;
  watchFiles((file) => openFile(file).catch(complain));
  addEventListener("hashchange", () => followAddress().catch(complain));
  await followAddress();
}

start().catch(complain);
