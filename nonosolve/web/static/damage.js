// Which part of a board has changed. A stroke touches a few lines, and repainting only those
// keeps a large board smooth where there is no graphics hardware.

const MOST_LINES = 24;

function backdrop({ layout, pane, scale, scene: { colours, marks = [], lines = [], crosses, givens } }) {
  return JSON.stringify([layout, pane, scale, colours, marks, lines, crosses, givens]);
}

/** The indices of the rows and columns that differ between two views, or null for all of them. */
export function damage(before, after) {
  if (!before || backdrop(before) !== backdrop(after)) return null;
  const [old, now] = [before.scene, after.scene];
  const changed = { rows: new Set(), columns: new Set() };
  for (const axis of ["rows", "columns"]) {
    now.clues[axis].forEach((clue, at) => {
      const same = String(clue) === String(old.clues[axis][at]) && now.met?.[axis][at] === old.met?.[axis][at];
      if (!same) changed[axis].add(at);
    });
  }
  now.grid.forEach((row, at) => row === old.grid[at] || changed.rows.add(at));
  return changed.rows.size + changed.columns.size > MOST_LINES ? null : changed;
}
