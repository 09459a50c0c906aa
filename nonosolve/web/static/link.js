// A puzzle in an address. It is all in the fragment, which a browser never sends.
//
// Version 1 is `#play=1.` and then the puzzle's JSON, as a zlib stream in unpadded base64url.
// The stream's checksum shows any damage.

const PREFIX = "#play=";
const VERSION = 1;
const KEYS = ["rows", "columns", "palette", "background", "givens", "title", "author", "copyright", "license"];
const MOST_CHARACTERS = 100_000;
const MOST_BYTES = 2 ** 21;
const MOST_CREDIT = 1000; // characters of a title or a credit; a browser stalls on laying out far more

export const isLink = (fragment) => fragment.startsWith(PREFIX);

function withoutAnswer(puzzle) {
  const clipped = (value) => (typeof value === "string" ? [...value].slice(0, MOST_CREDIT).join("") : value);
  return Object.fromEntries(KEYS.filter((key) => puzzle[key]).map((key) => [key, clipped(puzzle[key])]));
}

/** The bytes that come out of a stream, or null as soon as they are too many. */
async function piped(data, transform) {
  const reader = new Blob([data]).stream().pipeThrough(transform).getReader();
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
  await reader.cancel();
  return null;
}

export async function fragmentOf(puzzle) {
  const json = new Blob([JSON.stringify(withoutAnswer(puzzle))]);
  const packed = json.size <= MOST_BYTES && (await piped(json, new CompressionStream("deflate")));
  const base64 = btoa(Array.from(packed || [], (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `${PREFIX}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (!packed || fragment.length > MOST_CHARACTERS) throw new Error("this puzzle is too large for a link; send it as a file");
  return fragment;
}

/** The puzzle as the link has it, which is yet to be vetted. */
export async function puzzleIn(fragment) {
  const tooLarge = new Error("this link is past the limit of what a link may hold");
  const damaged = new Error("this link is damaged, perhaps cut short; ask for it again");
  if (fragment.length > MOST_CHARACTERS) throw tooLarge;
  const [, version, base64] = fragment.slice(PREFIX.length).match(/^(\d+)\.([\w-]*)/) ?? [];
  if (version > VERSION) throw new Error("this link is from a newer nonosolve; upgrade this one");
  if (Number(version) !== VERSION) throw damaged;
  try {
    const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const json = await piped(packed, new DecompressionStream("deflate"));
    if (json) return withoutAnswer(JSON.parse(new TextDecoder().decode(json)));
  } catch {
    throw damaged;
  }
  throw tooLarge;
}
