import {
  type Action,
  type ActionOptions,
  explode,
  readActions,
  scheduleAction,
  type TimedExplosion,
} from "./action.js";
import { type Body, type BodyOptions, createBody } from "./body.js";
import { asBytes, asChoice, asFunction, asLayerNames, asNumber, asObject } from "./codec.js";
import type { ContactHook } from "./contact_hook.js";
import { Core } from "./core.js";
import type { DrawContext, Mark, View } from "./drawing.js";
import { CaromError } from "./error.js";
import { readEvents, type WorldEvent, type WorldEventMap } from "./events.js";
import { createField, type Field } from "./field.js";
import { CAROM_ERR_OVERFLOW, carom_step_info } from "./generated/abi.js";
import {
  CONTACT,
  type Contact,
  type ExplosionDef,
  type FieldDef,
  type Hit,
  WORLD_DEF,
  WORLD_STATS,
  type WorldBounds,
  type WorldDef,
  type WorldProperties,
  type WorldStats,
} from "./generated/layouts.js";
import { createJoint, type Joint, type JointOptions } from "./joint.js";
import type { Options } from "./options.js";
import { defineProperties } from "./properties.js";
import { castAll, findHit, overlap, type Query } from "./query.js";
import type { Material, Shape, ShapeChanges } from "./shape.js";
import { Checkpoint, History } from "./timeline.js";
import { encodeUtf8 } from "./utf8.js";
import type { Warning } from "./warnings.js";

/** One wall of the bounds. */
export type Side = "min_x" | "max_x" | "min_y" | "max_y";

type WallOptions = Pick<ShapeChanges, "material" | "layers" | "mask" | "group" | "hooked" | "user">;

/** Four solid walls, facing inward, of unlimited thickness. */
interface BoundsOptions extends Options<WorldBounds>, Partial<Readonly<Record<Side, WallOptions>>> {
  /** Of all four walls. */
  readonly material?: Material | undefined;
}

export interface WorldOptions extends Options<Omit<WorldDef, "bounds">> {
  readonly bounds?: BoundsOptions | null | undefined;
  /** Names for the layers, from layer 0 up. */
  readonly layers?: readonly string[] | undefined;
}

/** The step that is about to be taken. */
export interface StepInfo {
  /** Steps taken so far. */
  step: number;
  /** At which it starts. */
  time: number;
  /** That it lasts. */
  seconds: number;
}

/** @internal In the order of the C constants. */
export const SIDES = ["min_x", "max_x", "min_y", "max_y"] as const;

/** Stands in for the options while `World.load` makes a world. */
const UNMADE = {};

export interface World extends WorldProperties {}

/** A world of bodies. Await `init()` before the first, and `dispose` of each when it is done with. */
export class World {
  /** @internal */
  private readonly core: Core = new Core(this);
  /** @internal A step hook is running. */
  private isHooked = false;

  readonly history: History = new History(this.core);

  constructor(options: WorldOptions = {}) {
    if (options === UNMADE) return;
    const { core } = this;
    const { bounds, layers = [], ...settings } = asObject(options, "a world");
    this.layers = layers;
    core.warnings.knowsUnits = settings.units_per_meter !== undefined;
    const { material, min_x, max_x, min_y, max_y, ...corners } = asObject(
      bounds ?? {},
      "bounds",
    ) as BoundsOptions;
    core.open((...results) => {
      const def = core.defaults(core.c.carom_world_def_init, WORLD_DEF);
      WORLD_DEF.write(core, def, { ...settings, bounds: bounds && corners }, "a world");
      return core.c.carom_world_create(def, ...results);
    });
    try {
      const walls = { min_x, max_x, min_y, max_y };
      for (const side of bounds && bounds.on !== false ? SIDES : []) {
        this.wall(side).set({ material });
        this.wall(side).set(walls[side] ?? {});
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /**
   * Makes a world from the text of a scene, or from the bytes of a scene or a saved world. Like `toScene` and
   * `save`, it needs `init({ scenes: true })`.
   */
  static load(source: string | Uint8Array | ArrayBuffer): World {
    const bytes = typeof source === "string" ? encodeUtf8(source) : asBytes(source, "source");
    const world = new World(UNMADE);
    const { core } = world;
    core.needLargerBuild("scene");
    core.open((...results) =>
      core.c.carom_scene_load(core.heap.putBytes(bytes), bytes.length, 0, ...results),
    );
    for (const body of world.bodies) body.noteLabels();
    return world;
  }

  /** Frees the world and all that is in it. Nothing else needs freeing. */
  dispose(): void {
    if (this.isHooked || this.core.contactHook.isRunning)
      throw new CaromError("busy", "a hook cannot dispose of its world; do it afterward");
    if (this.core.pointer) this.contactHook = null;
    this.core.c.carom_world_destroy(this.core.pointer);
    this.core.pointer = 0;
    this.core.bodyLists.forget();
  }

  get(): WorldDef {
    return WORLD_DEF.read(this.core, this.fetch());
  }

  set(changes: Options<WorldDef>): void {
    const { core } = this;
    const def = this.fetch();
    WORLD_DEF.write(core, def, changes, "a world");
    core.check(core.c.carom_world_set(core.pointer, def));
  }

  /** Names for the layers, from layer 0 up. A scene's names are not kept, so set them after `World.load`. */
  get layers(): readonly string[] {
    return this.core.layerNames;
  }

  set layers(names: readonly string[]) {
    this.core.layerNames = asLayerNames(names);
  }

  /** It is no part of a checkpoint, a scene or a saved world. Setting another wakes every body. */
  get contactHook(): ContactHook | null {
    return this.core.contactHook.hook;
  }

  set contactHook(hook: ContactHook | null) {
    this.core.contactHook.set(hook);
  }

  stats(): WorldStats {
    return this.core.record(this.core.enter().carom_world_read, WORLD_STATS);
  }

  /** A wall of the bounds, whose material and layers can be `set`. */
  wall(side: Side): Shape {
    const { core } = this;
    core.check(core.enter().carom_world_wall(core.pointer, asChoice(side, "side", SIDES), core.out));
    return core.shapes.at(core.out);
  }

  createBody(options: BodyOptions = {}): Body {
    return createBody(this.core, options);
  }

  createJoint(options: JointOptions): Joint {
    return createJoint(this.core, options);
  }

  createField(options: Options<FieldDef>): Field {
    return createField(this.core, options);
  }

  /** Gives each dynamic body in reach an impulse, by its distance and by the width that it shows. */
  explode(options: Options<ExplosionDef>): void {
    explode(this.core, options);
  }

  schedule(action: ActionOptions): void {
    scheduleAction(this.core, action);
  }

  /** Every body, in the order of `poses`. It is the same array until one is made or destroyed. */
  get bodies(): readonly Body[] {
    return this.core.bodyLists.all;
  }

  /** Those of `bodies` that are not static. It is the same array until a body is made, destroyed or retyped. */
  get movingBodies(): readonly Body[] {
    return this.core.bodyLists.moving;
  }

  /** In the order of their creation. */
  get joints(): Joint[] {
    const { core } = this;
    const c = core.enter();
    return core.handles(core.joints, (...list) => c.carom_world_joints(core.pointer, ...list));
  }

  /** In the order of their creation. */
  get fields(): Field[] {
    const { core } = this;
    const c = core.enter();
    return core.handles(core.fields, (...list) => c.carom_world_fields(core.pointer, ...list));
  }

  /** Those still to come, in the order they will be taken. */
  get actions(): Action[] {
    return readActions(this.core).filter((it): it is Action => !("explode" in it));
  }

  /** The explosions that are scheduled, which `actions` leaves out. */
  get explosions(): TimedExplosion[] {
    return readActions(this.core).filter((it) => "explode" in it);
  }

  /** The body with this name, if there is one. */
  find(name: string): Body | null {
    const { core } = this;
    core.enter();
    return core.find(name) ? null : core.bodies.at(core.out);
  }

  /** Moves the world on by 1 / rate seconds, then tells the listeners. */
  step(): void {
    this.core.warnings.look();
    this.finish(this.core.enter().carom_world_step(this.core.pointer), 1);
  }

  /**
   * Call once a frame, with the real seconds since the last. It takes the fixed steps that are due, sets
   * `poses` for this moment, tells the listeners, and returns the number of steps.
   * @param beforeStep Runs before each step. It may change the world, but not step or restore it.
   */
  advance(seconds: number, beforeStep?: (info: StepInfo) => void): number {
    const { core } = this;
    core.warnings.look();
    const c = core.enter();
    asNumber(seconds, "seconds");
    if (beforeStep !== undefined) return this.advanceHooked(seconds, asFunction(beforeStep, "beforeStep"));
    const status = c.carom_world_advance(core.pointer, seconds, 0, 0, core.out);
    return this.finish(status, core.heap.u32(core.out));
  }

  /**
   * Where to draw each of `bodies`: x, y and angle in turn. The same array is refilled by each call until
   * the number of bodies changes. It is the caller's to keep, and no growth of the engine's memory harms it.
   * @param bodies Only these, such as `movingBodies`. Each list has an array of its own.
   */
  poses(bodies?: readonly Body[]): Float64Array {
    const { bodyLists } = this.core;
    return bodies === undefined ? bodyLists.allPoses() : bodyLists.posesOf(bodies);
  }

  /** Listens for one kind of event, in time order, after each `step` or `advance`. Call the result to stop. */
  on<Kind extends keyof WorldEventMap>(
    kind: Kind,
    listener: (event: WorldEventMap[Kind]) => void,
  ): () => void {
    return this.core.listeners.add(kind, listener);
  }

  /** The events of the last `step` or `advance`, in time order. */
  events(): WorldEvent[] {
    return readEvents(this.core, () => true);
  }

  /** Every lasting contact, asleep or not: one for each pair of convex pieces that touch. */
  contacts(): Contact[] {
    return this.core.records(this.core.enter().carom_world_read_contacts, CONTACT);
  }

  /** The first thing that a ray or a shape meets on the way from `from` to `to`. */
  cast(query: Query): Hit | null {
    return findHit(this.core, this.core.enter().carom_world_cast, query);
  }

  /** All that such a cast would pass through, nearest first: the first hit on each shape. */
  castAll(query: Query): Hit[] {
    return castAll(this.core, query);
  }

  /** The point of any shape that is closest to a point or a shape at `from`, within `max_distance`. */
  closest(query: Omit<Query, "to">): Hit | null {
    return findHit(this.core, this.core.enter().carom_world_closest, query);
  }

  /** All that overlaps a point or a shape at `from`. */
  overlap(query: Omit<Query, "to">): Shape[] {
    return overlap(this.core, query);
  }

  /**
   * Draws the shapes, joints, contacts and fields over what is on a canvas, with the context's `lineWidth`. It
   * makes no garbage.
   * @param view From `min` to `max` is fitted to the canvas, with +y as `y_axis` says. Without `max` it shows
   * the bounds; or else a pixel for each unit, if `units_per_meter` is above 1; or else all that there was at
   * the first call. `min` alone scrolls that.
   */
  draw(context: DrawContext, view?: View): void {
    this.core.drawing.draw(context, view);
  }

  /** The lines and circles that `draw` strokes, in the world's frame, for any other renderer. */
  marks(view: View = {}): Mark[] {
    return this.core.drawing.marks(view);
  }

  /** The likely mistakes in the world as it now is. A step also tells the console of each, once. */
  warnings(): Warning[] {
    return this.core.warnings.list();
  }

  /** Sixteen hex digits. Equal worlds give equal hashes on every platform, within a release. */
  hash(): string {
    const { core } = this;
    core.check(core.enter().carom_world_hash(core.pointer, core.out));
    return core.heap.view.getBigUint64(core.out, true).toString(16).padStart(16, "0");
  }

  checkpoint(): Checkpoint {
    return new Checkpoint(this.core);
  }

  /** The world as the text of a scene file. */
  toScene(): string {
    const { core } = this;
    const c = core.enter();
    core.needLargerBuild("scene");
    const text = core.fill(1, (...list) => c.carom_scene_write(core.pointer, ...list));
    return core.heap.text(text, core.heap.u32(core.out));
  }

  /** The world as bytes, from which it goes on with the same bits on any platform. */
  save(): Uint8Array<ArrayBuffer> {
    const { core } = this;
    const c = core.enter();
    core.needLargerBuild("scene");
    const bytes = core.fill(1, (...list) => c.carom_scene_save(core.pointer, ...list));
    return core.heap.bytes.slice(bytes, bytes + core.heap.u32(core.out));
  }

  /** @internal The address of its def. */
  private fetch(): number {
    const { core } = this;
    const c = core.enter();
    const def = core.blank(WORLD_DEF);
    core.check(c.carom_world_get(core.pointer, def));
    return def;
  }

  /** @internal Ends a step or an advance, and returns `steps`. */
  private finish(status: number, steps: number): number {
    const { core } = this;
    if (steps > 0) core.bodyLists.noteStep();
    const error = status ? core.error() : null;
    // A step that stopped a runaway body was still taken, and has its events.
    if (!status || status === CAROM_ERR_OVERFLOW) core.listeners.tell();
    if (error) throw error;
    core.contactHook.rethrow();
    return steps;
  }

  /** @internal An exception must not unwind through C, so it waits until the steps are taken. */
  private advanceHooked(seconds: number, beforeStep: (info: StepInfo) => void): number {
    const { core, isHooked } = this;
    const { engine, heap } = core;
    const outerHook = engine.hook;
    const thrown: unknown[] = [];
    engine.hook = (info) => {
      try {
        if (thrown.length > 0) return;
        beforeStep({
          step: heap.u64(info + carom_step_info.step),
          time: heap.f64(info + carom_step_info.time),
          seconds: heap.f64(info + carom_step_info.seconds),
        });
      } catch (error) {
        thrown.push(error);
      }
    };
    this.isHooked = true;
    const status = core.c.hooked_advance(core.pointer, seconds, core.out);
    this.isHooked = isHooked;
    engine.hook = outerHook;
    const steps = this.finish(status, heap.u32(core.out));
    if (thrown.length > 0) throw thrown[0];
    return steps;
  }
}

defineProperties(World, WORLD_DEF.keys);
