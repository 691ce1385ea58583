import type { Body } from "./body.js";
import { asChoice, asList, asObject, asWhole, number, oneOf, vec } from "./codec.js";
import type { Core } from "./core.js";
import { refuse } from "./error.js";
import {
  CAROM_BOX,
  CAROM_CIRCLE,
  CAROM_ELLIPSE,
  CAROM_POLYGON,
  CAROM_TILES,
  carom_shape_def,
  carom_vec,
} from "./generated/abi.js";
import {
  SHAPE_DEF,
  SHAPE_MATERIAL,
  SHAPE_STATE,
  type ShapeDef,
  type ShapeProperties,
  type ShapeMaterial,
  type ShapeState,
} from "./generated/layouts.js";
import { Handle } from "./handle.js";
import type { OneOf, Options, Vec, VecLike } from "./options.js";
import { assign, defineProperties, frozen } from "./properties.js";
import { readTiles, tileNumber, type Tiles, type TilesOptions, writeTiles } from "./tiles.js";
import { type Preset, presets } from "./tuning.js";

/** The outline of a shape, in its body's frame. */
interface Outlines<Point = Vec, Grid = Tiles> {
  /** A circle of this radius. */
  circle: number;
  /** A box of this width and height. */
  box: Point;
  /** A capsule with its ends centred on two points. It needs a `radius`. */
  capsule: readonly Point[];
  /** A polygon with these corners: convex or concave, in either order. */
  polygon: readonly Point[];
  /** A line between two points: two-sided, with no thickness. */
  segment: readonly Point[];
  /** Points joined by segments. */
  chain: readonly Point[];
  /** An ellipse of this width and height. */
  ellipse: Point;
  /** A grid of cells, on a static or kinematic body. It needs `init({ scenes: true })`. */
  tiles: Grid;
}

interface Holes {
  /** Outlines to cut out of a polygon. */
  holes: readonly (readonly Vec[])[];
}

/** A preset replaces the whole material. An object changes the keys that it has, on top of its `base`. */
export type Material = Preset | (Options<ShapeMaterial> & { readonly base?: Preset | undefined });

/** What can be changed in a shape. */
export interface ShapeChanges extends Options<Omit<ShapeDef & Outlines, "material" | "tiles">> {
  /** New cells. It keeps the legend that it has unless one is given. */
  readonly tiles?: TilesOptions | undefined;
  readonly material?: Material | undefined;
  /** Outlines to cut out of a polygon. It keeps those that it has unless this is given. */
  readonly holes?: readonly (readonly VecLike[])[] | undefined;
}

/** A new shape, which has exactly one outline. */
export type ShapeOptions = ShapeChanges & OneOf<Outlines<VecLike, TilesOptions>>;

/** @internal In the order of the C kinds. A wall has no outline. */
export const KINDS = [
  "circle",
  "box",
  "capsule",
  "polygon",
  "segment",
  "chain",
  undefined,
  "ellipse",
  "tiles",
] as const;
const OUTLINES = KINDS.filter((kind): kind is keyof Outlines => kind !== undefined);
const OWN_KEYS = [...OUTLINES, "holes", "material"];

function writeMaterial(core: Core, def: number, material: Material): void {
  const { c, heap } = core;
  const options = typeof material === "string" ? { base: material } : asObject(material, "material");
  if (options.base !== undefined) {
    asChoice(options.base, "material", presets());
    const fresh = core.defaults(c.carom_shape_def_init, SHAPE_DEF);
    c.carom_shape_def_use_preset(fresh, heap.putText(options.base));
    SHAPE_MATERIAL.write(core, def, SHAPE_MATERIAL.read(core, fresh), "a material");
  }
  SHAPE_MATERIAL.write(core, def, options, "a material", ["base"]);
}

/** A def holds the points of the outline and then those of each hole, in one list. */
function writeRings(core: Core, def: number, key: string, outline: unknown, holes: unknown): void {
  const { heap } = core;
  const name = (ring: number) => (ring === 0 ? key : `holes[${ring - 1}]`);
  const rings = [outline, ...asList(holes, "holes")].map((points, ring) => asList(points, name(ring)));
  const first = heap.take(rings.reduce((sum, points) => sum + points.length, 0) * carom_vec.sizeof);
  const starts = heap.take((rings.length - 1) * 4);
  let count = 0;
  rings.forEach((points, ring) => {
    if (ring > 0) heap.setU32(starts + (ring - 1) * 4, count);
    for (let index = 0; index < points.length; index++) {
      vec.write(core, first + count++ * carom_vec.sizeof, points[index], `${name(ring)}[${index}]`);
    }
  });
  heap.setU32(def + carom_shape_def.points, first);
  heap.setU32(def + carom_shape_def.point_count, count);
  heap.setU32(def + carom_shape_def.hole_starts, starts);
  heap.setU32(def + carom_shape_def.hole_count, rings.length - 1);
}

function readRings(core: Core, def: number): Vec[][] {
  const { heap } = core;
  const points = Array.from({ length: heap.u32(def + carom_shape_def.point_count) }, (_, index) =>
    vec.read(core, heap.u32(def + carom_shape_def.points) + index * carom_vec.sizeof),
  );
  const starts = Array.from({ length: heap.u32(def + carom_shape_def.hole_count) }, (_, index) =>
    heap.u32(heap.u32(def + carom_shape_def.hole_starts) + index * 4),
  );
  return [0, ...starts].map((start, ring) => points.slice(start, starts[ring]));
}

/** @internal Lays options over the def at an address. */
export function writeShape(core: Core, def: number, options: ShapeChanges): void {
  const outline = oneOf(asObject(options, "a shape"), OUTLINES);
  const kind = outline ? KINDS.indexOf(outline) : core.heap.u32(def + carom_shape_def.kind);
  if (kind !== core.heap.u32(def + carom_shape_def.kind)) {
    // Nothing of one kind of outline carries over to another.
    core.heap.setU32(def + carom_shape_def.kind, kind);
    SHAPE_DEF.write(core, def, { radius: 0, closed: false }, "a shape");
    vec.write(core, def + carom_shape_def.extent, [0, 0], "box");
    writeRings(core, def, "", [], []);
  }
  if (options.holes !== undefined && kind !== CAROM_POLYGON)
    refuse("holes", options.holes, "them only on a polygon");
  SHAPE_DEF.write(core, def, options, "a shape", OWN_KEYS);
  if (options.material !== undefined) writeMaterial(core, def, options.material);
  if (options.tiles !== undefined) writeTiles(core, def, options.tiles);
  else if (outline === "circle") number.write(core, def + carom_shape_def.radius, options.circle, outline);
  else if (outline === "box" || outline === "ellipse") {
    vec.write(core, def + carom_shape_def.extent, options[outline], outline);
  } else if (outline || options.holes !== undefined) {
    const [points, ...holes] = readRings(core, def);
    writeRings(core, def, outline ?? "polygon", outline ? options[outline] : points, options.holes ?? holes);
  }
}

/** @internal The address of a new def. `material` is what the shape starts with. */
export function newShapeDef(core: Core, options: ShapeOptions, material?: Material): number {
  if (!oneOf(asObject(options, "a shape"), OUTLINES)) {
    refuse("a shape's outline", undefined, `one of ${OUTLINES.join(", ")}`);
  }
  const def = core.defaults(core.c.carom_shape_def_init, SHAPE_DEF);
  if (material !== undefined) writeMaterial(core, def, material);
  writeShape(core, def, options);
  return def;
}

/** The defs of the legend that the options give, for the tiles whose def is at an address. */
function planLegend(core: Core, tiles: number, options: ShapeChanges): number[] {
  const entries = Object.entries(options.tiles?.legend ?? {});
  return entries.flatMap(([key, given]) => {
    const { material, layers, mask, group } = SHAPE_DEF.read(core, tiles);
    const box = vec.read(core, tiles + carom_shape_def.extent);
    const shapes: ShapeChanges[] = [given].flat();
    return (shapes.length > 0 ? shapes : [{ layers: [], group: 0 }]).map((shape) => {
      const def = newShapeDef(core, { box, material, layers, mask, group });
      writeShape(core, def, shape);
      core.heap.setU32(def + carom_shape_def.tile, tileNumber(key));
      return def;
    });
  });
}

/** Adds all of them to a legend, or none. */
function makeLegend(body: Body, tiles: Shape, defs: number[]): void {
  const made: Shape[] = [];
  try {
    for (const def of defs) {
      body.core.heap.setU64(def + carom_shape_def.legend_of, tiles.id);
      made.push(makeShape(body, [def]));
    }
  } catch (error) {
    made.forEach((shape) => shape.destroy());
    throw error;
  }
}

/** @internal The def of a new shape, and then those of its legend. */
export function planShape(core: Core, options: ShapeOptions, material?: Material): number[] {
  const def = newShapeDef(core, options, material);
  return [def, ...planLegend(core, def, options)];
}

/** @internal Makes a shape with all its legend, or nothing. */
export function makeShape(body: Body, [def = 0, ...legend]: number[]): Shape {
  const { core } = body;
  core.check(core.c.carom_shape_create(core.pointer, body.bits, def, core.out));
  const shape = core.shapes.at(core.out);
  try {
    makeLegend(body, shape, legend);
  } catch (error) {
    shape.destroy();
    throw error;
  }
  return shape;
}

function readOutline(core: Core, def: number): Partial<Outlines & Holes> {
  const { heap } = core;
  const kind = heap.u32(def + carom_shape_def.kind);
  if (kind === CAROM_CIRCLE) return { circle: heap.f64(def + carom_shape_def.radius) };
  if (kind === CAROM_BOX) return { box: vec.read(core, def + carom_shape_def.extent) };
  if (kind === CAROM_ELLIPSE) return { ellipse: vec.read(core, def + carom_shape_def.extent) };
  if (kind === CAROM_TILES) return { tiles: readTiles(core, def) };
  const [points, ...holes] = readRings(core, def);
  const outline = KINDS[kind];
  return outline ? { [outline]: points, ...(holes.length > 0 && { holes }) } : {};
}

/** @internal The outline of a shape, grown about its body's origin. */
export function scaledOutline(shape: Shape, factor: number): ShapeOptions {
  const options = shape.get();
  const scaled = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(scaled) : typeof value === "number" ? value * factor : value;
  const lengths = [...OUTLINES, "holes", "radius", "offset"] as const;
  const outline: ShapeChanges = Object.fromEntries(lengths.map((key) => [key, scaled(options[key])]));
  return outline as ShapeOptions;
}

function cellAt(column: number, row: number): [number, number] {
  return [asWhole(column, "column", 2 ** 31 - 1), asWhole(row, "row", 2 ** 31 - 1)];
}

export interface Shape extends ShapeProperties, Partial<Outlines & Holes> {}

/** The outline and surface of a body, or a wall of the bounds. */
export class Shape extends Handle {
  /** @internal */
  probe(): number {
    return this.core.c.carom_shape_read(this.core.pointer, this.bits, 0, 0);
  }

  get body(): Body {
    return this.state().body;
  }

  get material(): Readonly<ShapeMaterial> {
    return frozen(this.get().material);
  }

  set material(material: Material) {
    assign(this, "material", material);
  }

  /** All its options. A wall has no outline. */
  get(): ShapeDef & Partial<Outlines & Holes> {
    const def = this.fetch(this.core.enter().carom_shape_get, SHAPE_DEF);
    return { ...readOutline(this.core, def), ...SHAPE_DEF.read(this.core, def) };
  }

  set(changes: ShapeChanges): void {
    const old = asObject(changes, "a shape").tiles?.legend && [...this.legend().values()].flat();
    const body = old && this.body;
    const c = this.core.enter();
    const def = this.fetch(c.carom_shape_get, SHAPE_DEF);
    writeShape(this.core, def, changes);
    const legend = planLegend(this.core, def, changes);
    this.call(c.carom_shape_set, def);
    if (old && body) {
      makeLegend(body, this, legend);
      old.forEach((shape) => shape.destroy());
    }
  }

  /** The number of one cell of tiles. */
  cell(column: number, row: number): number {
    const { core } = this;
    core.needLargerBuild("tile");
    this.call(core.enter().carom_tiles_get_cell, ...cellAt(column, row), core.out);
    return core.heap.u32(core.out);
  }

  /** Gives one cell of tiles another number, or a character's, and wakes what is near it. */
  setCell(column: number, row: number, tile: number | string): void {
    const number = typeof tile === "string" ? tileNumber(tile) : asWhole(tile, "tile", 2 ** 32 - 1);
    this.core.needLargerBuild("tile");
    this.call(this.core.enter().carom_tiles_set_cell, ...cellAt(column, row), number);
  }

  /** The shapes that stand in the cells of tiles, by number. Each can be changed or destroyed. */
  legend(): Map<number, Shape[]> {
    const { core } = this;
    core.needLargerBuild("tile");
    const c = core.enter();
    const legend = new Map<number, Shape[]>();
    for (const shape of core.handles(core.shapes, (...list) =>
      c.carom_tiles_legend(core.pointer, this.bits, ...list),
    )) {
      const tile = core.heap.u32(shape.fetch(c.carom_shape_get, SHAPE_DEF) + carom_shape_def.tile);
      legend.set(tile, [...(legend.get(tile) ?? []), shape]);
    }
    return legend;
  }

  state(): ShapeState {
    return this.record(this.core.enter().carom_shape_read, SHAPE_STATE);
  }

  /** The shapes that are in lasting contact with it, or for a sensor, that are inside it. */
  touching(): Shape[] {
    const { core } = this;
    const c = core.enter();
    return core.handles(core.shapes, (...list) => c.carom_shape_touching(core.pointer, this.bits, ...list));
  }

  /**
   * The corners of each convex piece that it collides as, in the body's frame: one for a circle, two for a
   * segment. Each is grown by the state's `piece_radius`.
   */
  pieces(): Vec[][] {
    const { core } = this;
    return Array.from({ length: this.state().pieces }, (_, piece) => {
      const c = core.enter();
      return core.list(
        carom_vec.sizeof,
        (...list) => c.carom_shape_read_piece(core.pointer, this.bits, piece, ...list),
        (at) => vec.read(core, at),
      );
    });
  }

  /** @internal */
  protected remove(): void {
    this.call(this.core.enter().carom_shape_destroy);
  }
}

defineProperties(Shape, [...SHAPE_DEF.keys, ...OUTLINES, "holes"]);
