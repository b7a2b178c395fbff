// The logo as a PNG, which phones want for their home screens.
import { gzipSync, deflateSync } from "node:zlib";

const COLORS = Buffer.from("ffc93c2f6f66", "hex");

/** @type {(number: number) => Buffer} */
const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");

/** @type {(type: string, data: Buffer) => Buffer} */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  // Older versions of Node have no crc32, but gzip ends with the same one.
  const checksum = gzipSync(body).subarray(-8).readUInt32LE();
  return Buffer.concat([word(data.length), body, word(checksum)]);
}

/** Four squares that fill the picture, so that any mask suits it. @type {(side: number) => Buffer} */
export function logo(side) {
  const indices = Array.from({ length: side }, (_, index) => Number(index >= side / 2));
  const rows = indices.map((y) => Buffer.from([0, ...indices.map((x) => x ^ y)]));
  const eightBitsFromPalette = Buffer.from([8, 3, 0, 0, 0]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([word(side), word(side), eightBitsFromPalette])),
    chunk("PLTE", COLORS),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
