// Drawing a board on a canvas.
//
// A scene has `subject`, `grid`, `clues` and `colours` (by symbol), and optionally `givens` (a grid), `met`
// (lines whose clues fade), `crosses` (whether empty cells get one), `marks` (cells to highlight,
// each with a `tone` and perhaps a `value` to preview) and `lines` (rows and columns to highlight,
// each perhaps with two `placements` of its blocks).

import { damage } from "./damage.js";
import { BLACK, EMPTY, UNDECIDED } from "./grid.js";

const TONES = { warn: "#ff9d00", bad: "#e5303f", info: "#14a0b0", cited: "#3b5bdb" };
const UNDECIDED_ON_DARK = "#c4caca";
const LEAST_RULED_CELL = 5;
const MOST_FOR_CLUES = 0.4; // of the room, once zoomed
const MAX_FITTED_CELL = 44;
const MAX_CELL = 64;
const MARGIN = 2;
const FOR_NUMBERS = 13; // of the lines, right of the grid and below it
const BARS = [[0.08, "#7048e8"], [0.78, "#e8590c"]]; // for each placement, its offset in a cell

/** How many clue numbers there must be room for, left of the grid and above it. */
export function gutters({ rows, columns }) {
  const deepest = (clues) => Math.max(1, ...clues.map((clue) => clue.length));
  return { across: deepest(rows), down: deepest(columns) };
}

/** Sizes in CSS pixels. At a zoom of 1 the whole board fits the room. */
export function measure(grid, { across, down }, room, zoom) {
  const [width, height] = [grid[0].length, grid.length];
  const sized = (cell, widest = Infinity) => {
    const slot = Math.min(widest, Math.max(Math.min(cell, 13), Math.round(cell * 0.7)));
    const [left, top] = [across * slot + 2 * MARGIN, down * slot + 2 * MARGIN];
    const [right, bottom] = [left + width * cell, top + height * cell];
    return { cell, slot, left, top, right, bottom, width: right + MARGIN + FOR_NUMBERS, height: bottom + FOR_NUMBERS };
  };
  const fits = (layout) => layout.width <= room.width && layout.height <= room.height;
  let fitted = MAX_FITTED_CELL;
  while (fitted > 1 && !fits(sized(fitted))) fitted--;
  // The clues stay in view, so they must leave room for the grid.
  const spared = Math.floor(MOST_FOR_CLUES * Math.min(room.width / across, room.height / down));
  const layout = sized(Math.min(MAX_CELL, Math.round(fitted * zoom)), Math.max(spared, sized(fitted).slot));
  return { ...layout, fitted, mostZoom: MAX_CELL / fitted, largest: layout.cell === MAX_CELL };
}

/**
 * Paints the part of the board in `pane`, with the clues along its edges. Returns the view that it
 * painted. Pass that as `before` next time, to repaint only what changed.
 */
export function paint(canvas, layout, pane, scene, before) {
  const { x, y, width, height } = pane;
  const scale = devicePixelRatio;
  const pixels = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  const view = { layout, pane, scale, scene };
  const changed = damage(before, view);
  pen.save();
  if (changed) clipToLines(pen, layout, pane, scale, changed);
  pen.scale(scale, scale);
  pen.clearRect(0, 0, width, height);
  const [left, top] = [layout.left - 1, layout.top - 1];
  const paintPart = (box, shift, layers) => {
    pen.save();
    pen.beginPath();
    pen.rect(...box);
    pen.clip();
    pen.translate(...shift);
    for (const layer of layers) layer(pen, layout, scene, changed, pane);
    pen.restore();
  };
  paintPart([left, top, width, height], [-x, -y], [paintCells, paintRules, paintNumbers, paintLines, paintMarks, paintPlacements]);
  paintPart([0, top, left, height], [0, -y], [paintLines, cluePainter("rows")]);
  paintPart([left, 0, width, top], [-x, 0], [paintLines, cluePainter("columns")]);
  pen.restore();
  return view;
}

/** In whole device pixels, since a blended edge would leave a seam. */
function clipToLines(pen, { cell, left, top }, { x, y }, scale, { rows, columns }) {
  const start = (edge, at) => Math.floor((edge + at * cell - 1) * scale);
  const span = Math.ceil((cell + 2) * scale) + 1;
  pen.beginPath();
  for (const row of rows) pen.rect(0, start(top - y, row), pen.canvas.width, span);
  for (const column of columns) pen.rect(start(left - x, column), 0, span, pen.canvas.height);
  pen.clip();
}

/** Black or white, whichever shows on `colour`. */
export function contrast(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 150 ? "#000000" : "#ffffff";
}

function traceCross(pen, x, y, cell) {
  const [near, far] = [cell * 0.35, cell * 0.65];
  pen.moveTo(x + near, y + near);
  pen.lineTo(x + far, y + far);
  pen.moveTo(x + far, y + near);
  pen.lineTo(x + near, y + far);
}

function paintCells(pen, { cell, left, top, right, bottom }, { grid, colours, givens, crosses }) {
  const dark = contrast(colours[EMPTY]) === "#ffffff";
  pen.fillStyle = colours[EMPTY];
  pen.fillRect(left, top, right - left, bottom - top);
  pen.beginPath();
  grid.forEach((line, row) => {
    for (const { 0: run, index } of line.matchAll(/([^.?])\1*/g)) {
      pen.fillStyle = colours[run[0]];
      pen.fillRect(left + index * cell, top + row * cell, run.length * cell, cell);
    }
    if (!crosses) return;
    // A dark background would make an untouched board look filled in.
    pen.fillStyle = UNDECIDED_ON_DARK;
    for (const { 0: run, index } of dark ? line.matchAll(/\?+/g) : []) {
      pen.fillRect(left + index * cell, top + row * cell, run.length * cell, cell);
    }
    for (const { index } of line.matchAll(/\./g)) {
      traceCross(pen, left + index * cell, top + row * cell, cell);
    }
  });
  pen.lineWidth = Math.max(1, cell / 22);
  pen.strokeStyle = `${contrast(colours[EMPTY])}70`;
  pen.stroke();
  givens?.forEach((line, row) => {
    for (const { 0: symbol, index } of line.matchAll(/[^?]/g)) {
      pen.fillStyle = contrast(colours[symbol]);
      pen.beginPath();
      pen.arc(left + (index + 0.5) * cell, top + (row + 0.5) * cell, cell / 7, 0, 2 * Math.PI);
      pen.fill();
    }
  });
}

function paintRules(pen, { cell, left, top, right, bottom }) {
  for (const [every, colour] of [[1, "#a5aaab80"], [5, "#697274"]]) {
    if (cell < LEAST_RULED_CELL) break;
    pen.fillStyle = colour;
    for (let x = left; x < right; x += every * cell) pen.fillRect(x, top, 1, bottom - top);
    for (let y = top; y < bottom; y += every * cell) pen.fillRect(left, y, right - left, 1);
  }
  pen.lineWidth = 2;
  pen.strokeStyle = "#3a4345";
  pen.strokeRect(left, top, right - left, bottom - top);
}

function paintNumbers(pen, { cell, left, top, right, bottom }, { grid }) {
  const every = cell >= 14 ? 1 : cell >= 4 ? 5 : 20;
  Object.assign(pen, { fillStyle: "#626b6d", font: "9px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (let n = every; n <= grid.length; n += every) pen.fillText(n, right + MARGIN + FOR_NUMBERS / 2, top + (n - 0.5) * cell + 1, FOR_NUMBERS);
  for (let n = every; n <= grid[0].length; n += every) pen.fillText(n, left + (n - 0.5) * cell, bottom + FOR_NUMBERS / 2 + 1);
}

function paintPlacements(pen, { cell, left, top }, { lines = [] }) {
  for (const { axis, index, placements = [] } of lines) {
    placements.forEach((placement, at) => {
      const [offset, colour] = BARS[at];
      pen.fillStyle = colour;
      for (const run of placement.matchAll(/([^.])\1*/g)) {
        const [along, length, across] = [run.index * cell + 2, run[0].length * cell - 3, (index + offset) * cell];
        if (axis === "row") pen.fillRect(left + along, top + across, length, cell * 0.14);
        else pen.fillRect(left + across, top + along, cell * 0.14, length);
      }
    });
  }
}

function paintLines(pen, { cell, left, top, right, bottom }, { lines = [] }) {
  for (const { axis, index, tone } of lines) {
    pen.fillStyle = `${TONES[tone]}30`;
    if (axis === "row") pen.fillRect(0, top + index * cell, right, cell);
    else pen.fillRect(left + index * cell, 0, cell, bottom);
  }
}

function paintMarks(pen, { cell, left, top }, { marks = [], colours }) {
  const edge = Math.max(1.5, cell / 11);
  for (const { row, column, tone, value = UNDECIDED } of marks) {
    const [x, y] = [left + column * cell, top + row * cell];
    if (value === UNDECIDED) {
      pen.fillStyle = `${TONES[tone]}${tone === "cited" ? "00" : "59"}`;
      pen.fillRect(x, y, cell, cell);
    } else {
      pen.fillStyle = colours[value];
      pen.fillRect(x + cell * 0.24, y + cell * 0.24, cell * 0.52, cell * 0.52);
    }
    pen.strokeStyle = TONES[tone];
    pen.lineWidth = edge;
    pen.beginPath();
    pen.rect(x + edge / 2, y + edge / 2, cell - edge, cell - edge);
    if (value === EMPTY) traceCross(pen, x, y, cell);
    pen.stroke();
  }
}

const cluePainter = (axis) => (pen, { cell, slot, left, top }, { clues, colours, met }, changed, pane) => {
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const number = ([length, symbol], x, y, width, height) => {
    pen.fillStyle = length ? "#22292b" : "#9aa1a2";
    if (symbol !== BLACK) {
      pen.fillStyle = colours[symbol];
      pen.fillRect(x + 1, y + 1, width - 1, height - 1);
      Object.assign(pen, { strokeStyle: "#697274", lineWidth: 1 });
      if (contrast(colours[symbol]) === "#000000") pen.strokeRect(x + 1.5, y + 1.5, width - 2, height - 2);
      pen.fillStyle = contrast(colours[symbol]);
    }
    pen.fillText(length, x + width / 2 + 0.5, y + height / 2 + 1, Math.min(width - 2, width * 0.74 + 1));
  };
  const [edge, from, extent] = axis === "rows" ? [left, pane.y, pane.height] : [top, pane.x, pane.width];
  clues[axis].forEach((clue, at) => {
    // A repainted band overlaps its neighbours by a pixel.
    if (changed && ![at - 1, at, at + 1].some((line) => changed[axis].has(line))) return;
    if ((at + 1) * cell < from || at * cell > from + extent) return;
    pen.globalAlpha = met?.[axis][at] ? 0.3 : 1;
    // A clue that outgrows its room is squeezed, so that the grid stays where it is.
    const own = Math.min(slot, (edge - 2 * MARGIN) / clue.length);
    pen.font = `600 ${Math.min(own * 0.66 + 2, cell * 0.82)}px system-ui, sans-serif`;
    (clue.length ? clue : [[0, BLACK]]).forEach((block, place, { length }) => {
      const start = edge - (length - place) * own - 2 * MARGIN;
      if (axis === "rows") number(block, start, top + at * cell, own, cell);
      else number(block, left + at * cell, start, cell, own);
    });
  });
};
