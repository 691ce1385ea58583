import { Body } from "./body.js";
import { BodyLists } from "./body_lists.js";
import { asText, type Layout, vec } from "./codec.js";
import { ContactHookCaller } from "./contact_hook.js";
import { Drawing } from "./drawing.js";
import { currentEngine, type Engine } from "./engine.js";
import { CaromError, ERROR_CODES, refuse } from "./error.js";
import { Field } from "./field.js";
import { carom_error, carom_vec, type Exports } from "./generated/abi.js";
import { Registry } from "./handle.js";
import type { Heap } from "./heap.js";
import { Joint } from "./joint.js";
import { Listeners } from "./listeners.js";
import { Shape } from "./shape.js";
import { Warnings } from "./warnings.js";
import type { World } from "./world.js";

/** A C function that fills a list, with its first arguments given. */
export type Fill = (items: number, capacity: number, total: number) => number;

/** Room for a list on the first try. One that turns out longer is asked for again. */
const FIRST_TRY_BYTES = 1 << 15;

/** The inside of a world, which its bodies, shapes, joints and fields share: the calls into C. */
export class Core {
  readonly engine: Engine = currentEngine();
  readonly c: Exports = this.engine.c;
  readonly heap: Heap = this.engine.heap;
  /** Room for what a call gives back through a pointer: a handle, a count or a vector. */
  readonly out: number = this.engine.out;
  /** Of the C world; 0 once it is disposed of. */
  pointer = 0;
  /** From layer 0 up. The engine knows layers only by number. */
  layerNames: readonly string[] = [];
  readonly bodyLists: BodyLists = new BodyLists(this);
  readonly listeners: Listeners = new Listeners(this);
  readonly contactHook: ContactHookCaller = new ContactHookCaller(this);
  readonly drawing: Drawing = new Drawing(this);
  readonly warnings: Warnings = new Warnings(this);

  readonly bodies: Registry<Body> = new Registry(this, Body);
  readonly shapes: Registry<Shape> = new Registry(this, Shape);
  readonly joints: Registry<Joint> = new Registry(this, Joint);
  readonly fields: Registry<Field> = new Registry(this, Field);

  constructor(readonly world: World) {}

  /** Makes the C world, by a call that has nowhere else to put its error. */
  open(create: (world: number, error: number) => number): void {
    this.heap.reset();
    const error = this.heap.take(carom_error.sizeof);
    if (create(this.out, error)) throw this.error(error);
    this.pointer = this.heap.u32(this.out);
  }

  /** Starts a public call. What the last one left in the scratch space is gone. */
  enter(): Exports {
    if (!this.pointer) throw new CaromError("stale", "the world has been disposed of; make a new one");
    this.heap.reset();
    return this.c;
  }

  /** For the calls that only the larger builds have. */
  needLargerBuild(feature: "scene" | "tile"): void {
    if (this.engine.info.scenes) return;
    throw new CaromError(
      "arg",
      `${feature} support is not loaded; await init({ scenes: true }) before making the world`,
    );
  }

  check(status: number): void {
    if (status) throw this.error();
  }

  error(at = this.c.carom_world_error(this.pointer)): CaromError {
    const { heap } = this;
    return new CaromError(
      ERROR_CODES[heap.u32(at + carom_error.status) - 1] ?? "arg",
      heap.text(at + carom_error.message),
      heap.text(at + carom_error.field),
      heap.u32(at + carom_error.line),
      heap.u32(at + carom_error.column),
    );
  }

  /** Room for a def that the engine is to fill. */
  blank(layout: Layout<unknown>): number {
    const def = this.heap.take(layout.size);
    this.heap.setU32(def, layout.size);
    return def;
  }

  defaults(init: (def: number, size: number) => void, layout: Layout<unknown>): number {
    const def = this.heap.take(layout.size);
    init(def, layout.size);
    return def;
  }

  /** The address of a copy of a vector. */
  vec(value: unknown, key: string): number {
    const at = this.heap.take(carom_vec.sizeof);
    vec.write(this, at, value, key);
    return at;
  }

  find(name: unknown): number {
    return this.c.carom_body_find(this.pointer, this.heap.putText(asText(name, "name")), this.out);
  }

  /** The body that an option names. */
  resolve(value: unknown, key: string): Body {
    if (typeof value === "string") {
      this.check(this.find(value));
      return this.bodies.at(this.out);
    }
    if (!(value instanceof Body)) refuse(key, value, "a body or its name");
    if (value.core !== this) throw new CaromError("stale", `${key} is a body of another world`, key);
    return value;
  }

  /** The address of a whole list. Its length is at `out`, until the next call. */
  fill(stride: number, fill: Fill): number {
    for (let capacity = Math.floor(FIRST_TRY_BYTES / stride); ; capacity = this.heap.u32(this.out)) {
      const items = this.heap.take(capacity * stride);
      this.check(fill(items, capacity, this.out));
      if (this.heap.u32(this.out) <= capacity) return items;
    }
  }

  list<T>(stride: number, fill: Fill, read: (at: number) => T): T[] {
    const items = this.fill(stride, fill);
    return Array.from({ length: this.heap.u32(this.out) }, (_, index) => read(items + index * stride));
  }

  handles<T extends Shape | Joint | Field>(registry: Registry<T>, fill: Fill): T[] {
    return this.list(8, fill, (at) => registry.at(at));
  }

  /** A list of records, from a function that takes the world and a stride. */
  records<T>(
    method: (world: number, items: number, stride: number, capacity: number, total: number) => number,
    layout: Layout<unknown>,
    read = (at: number) => layout.read(this, at) as T,
  ): T[] {
    const fill: Fill = (items, capacity, total) => method(this.pointer, items, layout.size, capacity, total);
    return this.list(layout.size, fill, read);
  }

  record<T>(method: (world: number, record: number, size: number) => number, layout: Layout<T>): T {
    const record = this.heap.take(layout.size);
    this.check(method(this.pointer, record, layout.size));
    return layout.read(this, record);
  }
}
