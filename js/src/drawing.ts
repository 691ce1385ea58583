// Debug drawing: the engine's marks, as a list or stroked on a canvas.
import { asObject } from "./codec.js";
import type { Core } from "./core.js";
import { refuse } from "./error.js";
import { CAROM_Y_DOWN, carom_mark, carom_view_def, carom_world_def } from "./generated/abi.js";
import { MARK, type Mark as RawMark, VIEW_DEF, type ViewDef, WORLD_DEF } from "./generated/layouts.js";
import type { Options } from "./options.js";

/** @internal In the order of the C constants. */
// prettier-ignore
export const ROLES = ["static", "kinematic", "awake", "asleep", "disabled", "sensor", "field", "joint", "contact"] as const;

export type View = Options<ViewDef>;

/** A line, or a circle if it has a radius. */
export interface Mark extends Omit<RawMark, "role"> {
  /** What it stands for. Later releases may add roles. */
  role: "static" | "kinematic" | "awake" | "asleep" | "disabled" | "sensor" | "field" | "joint" | "contact";
}

/** What `World.draw` needs of a canvas's 2D context. */
export interface DrawContext {
  readonly canvas: { readonly width: number; readonly height: number };
  strokeStyle: unknown;
  save(): void;
  restore(): void;
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  stroke(): void;
}

const DOT_PIXELS = 3;
/** Around what a view is fitted to, as a share of its size. A unit is added, since a line has no width. */
const FIT_MARGIN = 0.1;
const WHOLE_VIEW = {};
const CORNERS = ["min", "max"];

/** The codec for vectors sees every kind of value, so it boxes their numbers. This sees only a camera's. */
function copyCorner(corner: unknown, key: string, box: Float64Array, at: number): void {
  const given = Object(corner) as number[] & { x: number; y: number };
  if (given.length === 2 && typeof given[0] === "number" && typeof given[1] === "number") {
    box[at] = given[0];
    box[at + 1] = given[1];
  } else if (typeof given.x === "number" && typeof given.y === "number") {
    box[at] = given.x;
    box[at + 1] = given.y;
  } else refuse(key, corner, "two numbers, as [x, y] or { x, y }");
}

/** @internal It keeps its numbers in fields, so that a frame makes no garbage. */
export class Drawing {
  private capacity = 0;
  private count = 0;
  private readonly styles: string[] = [];
  /** The least x and y of the view, and then the greatest. */
  private readonly box = new Float64Array(4);
  /** The same, around all that there was at the first drawing. */
  private fitted: number[] | undefined;
  /** From the world to the canvas's pixels: x's scale, y's, and where the origin goes. */
  private readonly camera = new Float64Array(4);

  constructor(private readonly core: Core) {}

  marks(view: View): Mark[] {
    const { core } = this;
    const marks = this.read(this.defOf(view));
    return Array.from({ length: this.count }, (_, index) => {
      const mark = MARK.read(core, marks + index * MARK.size);
      return { ...mark, role: ROLES[mark.role]! };
    });
  }

  draw(context: DrawContext, view: View = WHOLE_VIEW): void {
    if (typeof asObject(context, "context").stroke !== "function") refuse("context", context, "a 2D context");
    const { width, height } = context.canvas;
    const def = this.aim(view, width, height);
    if (!width || !height) return;
    const marks = this.read(def);
    context.save();
    context.setTransform(1, 0, 0, 1, 0, 0);
    for (let role = 0; role < ROLES.length; role++) this.stroke(context, marks, role);
    context.restore();
  }

  private defOf(view: View, others?: readonly string[]): number {
    const def = this.core.defaults(this.core.enter().carom_view_def_init, VIEW_DEF);
    VIEW_DEF.write(this.core, def, view, "a view", others);
    return def;
  }

  private read(def: number): number {
    const { c, heap, pointer, out } = this.core;
    for (; ; this.capacity = Math.ceil(1.25 * this.count)) {
      const marks = heap.take(this.capacity * MARK.size);
      this.core.check(c.carom_world_read_marks(pointer, def, marks, MARK.size, this.capacity, out));
      this.count = heap.u32(out);
      if (this.count <= this.capacity) return marks;
    }
  }

  /** Sets `box` to the view that is shown if none is given, and returns whether y is down. */
  private chooseBox(width: number, height: number, isNeeded: boolean): boolean {
    const { core, box } = this;
    const { heap } = core;
    const c = core.enter();
    const world = core.blank(WORLD_DEF);
    core.check(c.carom_world_get(core.pointer, world));
    const isDown = heap.u32(world + carom_world_def.y_axis) === CAROM_Y_DOWN;
    box[0] = box[1] = 0;
    box[2] = width;
    box[3] = height;
    if (isNeeded && heap.u32(world + carom_world_def.bounded)) {
      for (let at = 0; at < 4; at++) box[at] = heap.f64(world + carom_world_def.bounds_min + 8 * at);
    } else if (isNeeded && heap.f64(world + carom_world_def.units_per_meter) <= 1) {
      this.fitted ??= this.fit();
      if (this.fitted) box.set(this.fitted);
    }
    return isDown;
  }

  private fit(): number[] | undefined {
    const marks = this.marks({ contacts: false, fields: false });
    const box: number[] = [];
    for (let axis = 0; axis < 2; axis++) {
      let [min, max] = [Infinity, -Infinity];
      for (const { from, to, radius } of marks) {
        min = Math.min(min, from[axis]! - radius, to[axis]!);
        max = Math.max(max, from[axis]! + radius, to[axis]!);
      }
      const margin = FIT_MARGIN * (max - min) + 1;
      box[axis] = min - margin;
      box[axis + 2] = max + margin;
    }
    return marks.length > 0 ? box : undefined;
  }

  /** Sets the camera so that the view just fits the canvas, and returns a def for all that the canvas shows. */
  private aim(view: View, width: number, height: number): number {
    const { box, camera } = this;
    const { heap } = this.core;
    const { min, max } = asObject(view, "a view");
    const isDown = this.chooseBox(width, height, max === undefined);
    const def = this.defOf(view, CORNERS);
    if (min !== undefined) {
      for (let axis = 0; axis < 2; axis++) box[axis + 2]! -= box[axis]!;
      copyCorner(min, "min", box, 0);
      for (let axis = 0; axis < 2; axis++) box[axis + 2]! += box[axis]!;
    }
    if (max !== undefined) {
      copyCorner(max, "max", box, 2);
      if (!(box[2]! > box[0]! && box[3]! > box[1]!)) refuse("max", max, "more than min in x and in y");
    }
    const scale = Math.min(width / (box[2]! - box[0]!), height / (box[3]! - box[1]!));
    for (let axis = 0; axis < 2; axis++) {
      const middle = (box[axis]! + box[axis + 2]!) / 2;
      const half = (axis ? height : width) / 2;
      camera[axis] = axis && !isDown ? -scale : scale;
      camera[axis + 2] = half - middle * camera[axis]!;
      heap.setF64(def + carom_view_def.min + 8 * axis, middle - half / scale);
      heap.setF64(def + carom_view_def.max + 8 * axis, middle + half / scale);
    }
    if (heap.f64(def + carom_view_def.dot_radius) < 0) {
      heap.setF64(def + carom_view_def.dot_radius, DOT_PIXELS / scale);
    }
    return def;
  }

  /** One path for each role is far quicker than one for each mark. */
  private stroke(context: DrawContext, marks: number, role: number): void {
    const { view } = this.core.heap;
    const { camera } = this;
    let color = -1;
    context.beginPath();
    for (let at = marks; at < marks + this.count * MARK.size; at += MARK.size) {
      if (view.getInt32(at + carom_mark.role, true) !== role) continue;
      color = view.getInt32(at + carom_mark.color, true);
      const x = view.getFloat64(at + carom_mark.to, true) * camera[0]! + camera[2]!;
      const y = view.getFloat64(at + carom_mark.to + 8, true) * camera[1]! + camera[3]!;
      const radius = view.getFloat64(at + carom_mark.radius, true) * camera[0]!;
      context.moveTo(
        view.getFloat64(at + carom_mark.from, true) * camera[0]! + camera[2]! + radius,
        view.getFloat64(at + carom_mark.from + 8, true) * camera[1]! + camera[3]!,
      );
      if (radius > 0) context.arc(x, y, radius, 0, 2 * Math.PI);
      else context.lineTo(x, y);
    }
    if (color < 0) return;
    context.strokeStyle = this.styles[role] ??= `#${color.toString(16).padStart(6, "0")}`;
    context.stroke();
  }
}
