// The browser's storage, which may be full or forbidden.

/** Forbidden storage reads as empty. */
export function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const stored = (key) => attempt(() => localStorage.getItem(key));

/** Asks the browser not to evict the work, and says what came of it. Firefox puts that to the person. */
export async function persist() {
  const isKept = await navigator.storage?.persist().catch(() => false);
  return isKept ? "this browser will keep your work" : "this browser declined, and may erase your work if it needs the space";
}
