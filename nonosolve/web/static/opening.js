// Opening a file may take a while. A sign says so, and whatever is opened meanwhile wins.

import { byId, sentence } from "./dom.js";

let controller = new AbortController();

export function cancelOpening() {
  controller.abort();
  byId("working").hidden = true;
}

/** The result of `work(signal)`, or null if it was cancelled. */
export async function whileOpening(label, work) {
  cancelOpening();
  const { signal } = (controller = new AbortController());
  byId("working").querySelector("span").textContent = sentence(label).replace(/\.$/, "…");
  byId("working").hidden = false;
  try {
    const result = await work(signal);
    return signal.aborted ? null : result;
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  } finally {
    if (!signal.aborted) byId("working").hidden = true;
  }
}
