import { asList, asObject, asWhole, oneOf, vec } from "./codec.js";
import type { Core } from "./core.js";
import { refuse } from "./error.js";
import { carom_shape_def } from "./generated/abi.js";
import type { Vec, VecLike } from "./options.js";
import type { ShapeChanges } from "./shape.js";

/** A grid of cells. Number 0 is empty, and any other that the legend lacks is solid. */
export interface TilesOptions {
  /** The width and height of a cell. */
  readonly size: VecLike;
  /** From the least y up. In text, `.` is 0, `#` is 1, a digit is itself, and any other character is its code. */
  readonly rows?: readonly (string | ArrayLike<number>)[] | undefined;
  /** In place of `rows`: all the numbers in one list, as map files have them. It needs `columns`. */
  readonly cells?: ArrayLike<number> | undefined;
  readonly columns?: number | undefined;
  /**
   * For a character or a number, the shapes in its cells, about a cell's centre. One with no outline fills the
   * cell. Each starts with the material, layers, mask and group of the tiles.
   */
  readonly legend?: Readonly<Record<string, ShapeChanges | readonly ShapeChanges[]>> | undefined;
}

export interface Tiles {
  size: Vec;
  columns: number;
  /** A copy. */
  cells: Uint32Array;
}

const MAX_NUMBER = 2 ** 32 - 1;

/** @internal Of a character, or of a number that is a legend's key. */
export function tileNumber(key: string): number {
  const number = /^\d+$/.test(key) ? +key : key === "." ? 0 : key === "#" ? 1 : key.charCodeAt(0);
  return /^([ -~]|\d+)$/.test(key)
    ? asWhole(number, "a tile", MAX_NUMBER)
    : refuse("a tile", key, "one ASCII character, or a number");
}

const lengthOf = (line: unknown): unknown => (Object(line) as { length?: unknown }).length;

/** @internal */
export function writeTiles(core: Core, def: number, tiles: TilesOptions): void {
  core.needLargerBuild("tile");
  const { heap } = core;
  const { size, rows, cells, columns, legend, ...others } = asObject(tiles, "tiles");
  for (const key in others) refuse("a key of tiles", key, "size, rows, cells, columns or legend");
  vec.write(core, def + carom_shape_def.extent, size, "size");
  const flat = oneOf(tiles, ["rows", "cells"]) === "cells";
  const lines = (flat ? [cells] : asList(rows, "rows")) as ArrayLike<unknown>[];
  const length = asWhole(lengthOf(lines[0]), "the length of a row");
  const width = asWhole(flat ? columns : (columns ?? length), "columns");
  if (flat ? length % width : width !== length) refuse("columns", width, "the length of a row");
  const known = Object.keys(asObject(legend ?? {}, "legend")).map(tileNumber);
  let at = heap.take(4 * length * lines.length);
  heap.setU32(def + carom_shape_def.cells, at);
  heap.setU32(def + carom_shape_def.columns, width);
  heap.setU32(def + carom_shape_def.rows, (length * lines.length) / width);
  for (const line of lines) {
    if (lengthOf(line) !== length) refuse("a row", line, `${length} cells, as the first has`);
    for (let index = 0; index < length; index++, at += 4) {
      const cell = line[index];
      const number =
        typeof line === "string" ? tileNumber(cell as string) : asWhole(cell, "a cell", MAX_NUMBER);
      if (typeof line === "string" && number > 9 && !known.includes(number)) {
        refuse("a cell", cell, '".", "#", a digit, or a character of the legend');
      }
      heap.setU32(at, number);
    }
  }
}

/** @internal */
export function readTiles(core: Core, def: number): Tiles {
  const { heap } = core;
  const columns = heap.u32(def + carom_shape_def.columns);
  const count = columns * heap.u32(def + carom_shape_def.rows);
  const cells = new Uint32Array(heap.bytes.buffer, heap.u32(def + carom_shape_def.cells), count).slice();
  return { size: vec.read(core, def + carom_shape_def.extent), columns, cells };
}
