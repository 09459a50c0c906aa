// Small pieces of interface that both modes use.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** The service's messages are lower-case fragments. A file's name keeps its case. */
export function sentence(text) {
  if (!text) return "";
  const first = /^[^:]*\.\w+:/.test(text) ? text[0] : text[0].toUpperCase();
  return first + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function showVerdict(box, { tone, heading, text }) {
  box.dataset.tone = tone;
  box.setAttribute("aria-busy", "false");
  box.querySelector("h2").textContent = heading;
  box.querySelector("p").textContent = text;
}

export function showBusy(box) {
  box.setAttribute("aria-busy", "true");
}

let toastTimer;

/** One that `stays` is there until the next change to the work. */
export function toast(text, { stays } = {}) {
  const box = byId("toast");
  box.textContent = sentence(text);
  box.hidden = false;
  clearTimeout(toastTimer);
  if (!stays) toastTimer = setTimeout(dismissToast, 7000);
}

export function dismissToast() {
  byId("toast").hidden = true;
}

export function complain(error) {
  toast(error.message);
}
