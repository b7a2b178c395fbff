// A game as a tree. Each line has all its moves from the start, and no line is ever cut off.

/** @typedef {{main: string[], sides: string[][]}} Tree The newest side line is last. */

/** @type {(line: string[], start: string[]) => boolean} */
export const startsWith = (line, start) => start.every((move, index) => line[index] === move);

/** @type {(one: string[], other: string[]) => boolean} */
export const isSameLine = (one, other) => one.length === other.length && startsWith(one, other);

/** @type {(one: string[], other: string[]) => number} How many moves they share. */
export function forkOf(one, other) {
  const index = one.findIndex((move, ply) => move !== other[ply]);
  return index < 0 ? one.length : index;
}

/**
 * A tree of all these lines. One that is only the start of another is part of that.
 * @type {(main: string[], lines: string[][]) => Tree}
 */
export function treeOf(main, lines) {
  /** @type {(line: string[], index: number) => boolean} */
  const isCovered = (line, index) =>
    startsWith(main, line) ||
    lines.some((other, at) => startsWith(other, line) && (other.length > line.length || at > index));
  return { main, sides: lines.filter((line, index) => !isCovered(line, index)) };
}

/** Whether some line starts with these moves. @type {(tree: Tree, moves: string[]) => boolean} */
export const hasLine = ({ main, sides }, moves) => [main, ...sides].some((line) => startsWith(line, moves));

/**
 * The newest side line that starts with these moves.
 * @type {(tree: Tree, moves: string[]) => string[] | undefined}
 */
export const sideThrough = ({ sides }, moves) => sides.findLast((line) => startsWith(line, moves));
