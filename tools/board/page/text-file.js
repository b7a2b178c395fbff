// Reads a file as text. It is UTF-8, unless a byte order mark says UTF-16. To guess would garble names.

import { Refusal } from "./refusal.js";

/** @type {(bytes: Uint8Array) => string} */
function encodingOf([first, second]) {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return "utf-8";
}

/**
 * A decoder does not say where it failed, so this one gets a byte at a time.
 * @type {(bytes: Uint8Array) => number}
 */
function firstBadLine(bytes) {
  const decoder = new TextDecoder(encodingOf(bytes), { fatal: true });
  let text = "";
  try {
    for (const byte of bytes) text += decoder.decode(Uint8Array.of(byte), { stream: true });
  } catch {
    // The text is now all that comes before the bad byte.
  }
  return text.split(/\r\n?|\n/).length;
}

/**
 * The text in the first `maxBytes` of a file, without its mark. Bytes that are not valid get a `Refusal`.
 * @type {(file: File, maxBytes: number) => Promise<string>}
 */
export async function readTextFile(file, maxBytes) {
  const bytes = new Uint8Array(await file.slice(0, maxBytes).arrayBuffer());
  // Where the file goes on, half a character at the end is no fault.
  const stream = bytes.length < file.size;
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream });
  } catch {
    throw new Refusal({ code: "not-utf8", details: { line: firstBadLine(bytes) } });
  }
}
