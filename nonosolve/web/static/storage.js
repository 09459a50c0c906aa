// The browser's storage, which may be full or forbidden.

let hasAsked = false;

/** Forbidden storage reads as empty. */
export function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const stored = (key) => attempt(() => localStorage.getItem(key));

/** Once there is work to lose, ask the browser not to evict it. It may decline. */
export function askToPersist() {
  if (!hasAsked) attempt(() => navigator.storage.persist().catch(() => {}));
  hasAsked = true;
}
