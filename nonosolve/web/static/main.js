// Starts the two modes, and shows the one that the address names.

import { Design } from "./design.js";
import { byId, complain } from "./dom.js";
import { puzzleFrom, watchFiles } from "./files.js";
import { Solve } from "./solve.js";

const currentMode = () => (location.hash === "#solve" ? "solve" : "design");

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
  const design = new Design((puzzle) => {
    solve.open({ puzzle });
    location.hash = "#solve";
  });
  let newest;
  watchFiles(async (file) => {
    const mode = { design, solve }[currentMode()];
    newest = file;
    const found = await puzzleFrom(file, mode === solve).catch(complain);
    if (!found || file !== newest) return;
    if (found.draft) return solve.mend(found).catch(complain);
    // A drawing has no place for a player's marks, so they go to the other mode's shelf.
    if (found.marks && mode === design) solve.open(found);
    mode.open(found);
  });
  addEventListener("hashchange", showMode);
  showMode();
}

start().catch(complain);
