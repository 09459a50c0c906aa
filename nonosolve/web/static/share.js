// Giving a puzzle away as a link.

import { byId, toast } from "./dom.js";
import { fragmentOf } from "./link.js";

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

/** `caveat` is anything that the sender should know of the puzzle. */
export async function share(puzzle, caveat) {
  const link = new URL(await fragmentOf(puzzle), location.href).href;
  const isLocal = THIS_COMPUTER.includes(location.hostname);
  const caveats = [caveat, isLocal && "it opens only on this computer, so send a friend Design's “Page to play” instead"].filter(Boolean);
  try {
    await navigator.clipboard.writeText(link);
    toast(["the link is copied, and holds no answer", ...caveats].join("; "));
  } catch {
    // A page that is not served over HTTPS has no clipboard.
    byId("link").value = link;
    byId("link-dialog").showModal();
    byId("link").select();
    if (caveats.length) toast(caveats.join("; "));
  }
}
