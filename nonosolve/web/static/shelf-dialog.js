// The list of the work on a shelf, to open or delete.

import { byId, element, toast } from "./dom.js";
import { saveAs } from "./downloads.js";
import { pickFile } from "./files.js";
import { UNDECIDED } from "./grid.js";
import { shelfFile } from "./shelves.js";
import { persist } from "./storage.js";

function thumbnail({ grid, colours }) {
  const canvas = element("canvas", { width: grid[0].length, height: grid.length });
  const pen = canvas.getContext("2d");
  grid.forEach((line, row) => {
    for (const { 0: run, index } of line.matchAll(/(.)\1*/g)) {
      pen.fillStyle = run[0] === UNDECIDED ? "#e9ecec" : colours[run[0]];
      pen.fillRect(index, row, run.length, 1);
    }
  });
  return canvas;
}

/** `describe(state)` gives the `title`, `grid` and `colours` of a piece. */
export function showShelf(desk, describe) {
  const dialog = byId("shelf-dialog");
  const { shelf, state: current } = desk.history;
  const entry = (item) => {
    const row = element("li");
    const remove = element("button", { type: "button", disabled: shelf.holds(item, current) }, "Delete");
    remove.onclick = () => {
      if (remove.textContent === "Delete") return remove.replaceChildren("For good?");
      if (shelf.isCurrent(item)) shelf.remove(item);
      else toast("another tab has just changed it, so it was not deleted");
      return list();
    };
    const open = element("button", { type: "button", className: "piece" });
    if (item.state) {
      const about = describe(item.state);
      const when = new Date(item.state.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const facts = `${about.grid[0].length}×${about.grid.length} · ${when}`;
      open.append(thumbnail(about), element("span", {}, about.title || "Untitled", element("small", {}, facts)));
      open.onclick = () => {
        dialog.close();
        desk.replace(shelf.take(item));
      };
    } else {
      open.append(element("span", {}, "Cannot be read", element("small", {}, "Download it as it is")));
      open.onclick = () => saveAs(new Blob([item.text]), "saved-work.txt");
    }
    row.append(open, remove);
    return row;
  };
  const list = () => dialog.querySelector("ul").replaceChildren(...shelf.list().map(entry));
  list();
  byId("shelf-download").onclick = () => saveAs(shelfFile(), "nonosolve-shelf.json");
  byId("persist").onclick = () => persist().then(toast);
  byId("shelf-restore").onclick = pickFile;
  dialog.onclose = () => dialog.querySelector("ul").replaceChildren();
  dialog.showModal();
}
