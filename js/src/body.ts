import { asFlag, asList, asNumber, type Layout, oneOf, text, vec } from "./codec.js";
import type { Core } from "./core.js";
import { carom_body_def, carom_body_state, carom_launch_def } from "./generated/abi.js";
import {
  BODY_DEF,
  BODY_STATE,
  type BodyDef,
  type BodyState,
  LAUNCH_DEF,
  type LaunchDef,
  MOVER_DEF,
  MOVER_STATE,
  type MoverDef,
  type MoverState,
  THRUSTER_DEF,
  type ThrusterDef,
  WAYPOINT,
  type Waypoint,
} from "./generated/layouts.js";
import { Handle, type Method } from "./handle.js";
import type { Options, Vec } from "./options.js";
import { type Material, newShapeDef, type Shape, type ShapeOptions } from "./shape.js";

export interface BodyOptions extends Options<BodyDef> {
  /** Its one shape. */
  readonly shape?: ShapeOptions | undefined;
  /** Its shapes, in place of `shape`. */
  readonly shapes?: readonly ShapeOptions[] | undefined;
  /** What each of those shapes starts with. */
  readonly material?: Material | undefined;
  /** A rocket motor. */
  readonly thruster?: Options<ThrusterDef> | undefined;
  /** Makes it a character, which answers to `steer`. */
  readonly mover?: Options<MoverDef> | undefined;
}

const PARTS = ["shape", "shapes", "material", "thruster", "mover"];

/** @internal Makes a body with all its parts, or nothing. */
export function createBody(core: Core, options: BodyOptions): Body {
  const c = core.enter();
  const def = core.defaults(c.carom_body_def_init, BODY_DEF);
  BODY_DEF.write(core, def, options, "a body", PARTS);
  const given = oneOf(options, ["shape", "shapes"]) === "shape" ? [options.shape] : (options.shapes ?? []);
  const shapes = asList(given, "shapes").map((it) => newShapeDef(core, it as ShapeOptions, options.material));

  core.check(c.carom_body_create(core.pointer, def, core.out));
  core.roster = undefined;
  const body = core.bodies.at(core.out);
  try {
    for (const shape of shapes) core.check(c.carom_shape_create(core.pointer, body.bits, shape, 0));
    if (options.thruster !== undefined) body.setThruster(options.thruster);
    if (options.mover !== undefined) body.setMover(options.mover);
  } catch (error) {
    body.destroy();
    throw error;
  }
  return body;
}

/** A rigid thing that carries shapes. `World.createBody` makes one. */
export class Body extends Handle {
  /** @internal */
  probe(): number {
    return this.core.c.carom_body_read(this.core.pointer, this.bits, 0, 0);
  }

  get name(): string | null {
    return this.label(carom_body_def.name);
  }

  get tag(): string | null {
    return this.label(carom_body_def.tag);
  }

  /** Of its origin, after the newest step. Setting it is a jump: nothing is hit on the way. */
  get position(): Vec {
    return vec.read(this.core, this.read() + carom_body_state.position);
  }

  set position(position: Vec) {
    this.place(position, this.angle);
  }

  /** In radians. It is not wrapped, so it counts whole turns. */
  get angle(): number {
    return this.core.heap.f64(this.read() + carom_body_state.angle);
  }

  set angle(angle: number) {
    this.place(this.position, angle);
  }

  /** Of its centre of mass. */
  get velocity(): Vec {
    return vec.read(this.core, this.read() + carom_body_state.velocity);
  }

  set velocity(velocity: Vec) {
    this.launch(velocity, this.spin);
  }

  /** In radians a second. */
  get spin(): number {
    return this.core.heap.f64(this.read() + carom_body_state.spin);
  }

  set spin(spin: number) {
    this.launch(this.velocity, spin);
  }

  /** In the order of their creation. */
  get shapes(): Shape[] {
    const { core } = this;
    const c = core.enter();
    return core.handles(core.shapes, (...list) => c.carom_body_shapes(core.pointer, this.bits, ...list));
  }

  get(): BodyDef {
    return BODY_DEF.read(this.core, this.fetch(this.core.enter().carom_body_get, BODY_DEF));
  }

  set(changes: Options<BodyDef>): void {
    const c = this.core.enter();
    const def = this.fetch(c.carom_body_get, BODY_DEF);
    BODY_DEF.write(this.core, def, changes, "a body");
    this.call(c.carom_body_set, def);
  }

  state(): BodyState {
    return BODY_STATE.read(this.core, this.read());
  }

  /** Its shapes, joints, fields and actions go with it, and whatever rested on it wakes. */
  destroy(): void {
    this.call(this.core.enter().carom_body_destroy);
    this.core.roster = undefined;
  }

  createShape(options: ShapeOptions): Shape {
    const { core } = this;
    this.call(core.enter().carom_shape_create, newShapeDef(core, options), core.out);
    return core.shapes.at(core.out);
  }

  wake(): void {
    this.call(this.core.enter().carom_body_wake);
  }

  /** Acts at once, at a point in the world or else at the centre of mass. */
  applyImpulse(impulse: Vec, point?: Vec): void {
    this.push(this.core.enter().carom_body_apply_impulse, this.core.vec(impulse, "impulse"), point);
  }

  applyAngularImpulse(impulse: number): void {
    this.call(this.core.enter().carom_body_apply_angular_impulse, asNumber(impulse, "impulse"));
  }

  /** Forces add up, and act throughout the next step only. With `advance`, apply them from its hook. */
  applyForce(force: Vec, point?: Vec): void {
    this.push(this.core.enter().carom_body_apply_force, this.core.vec(force, "force"), point);
  }

  applyTorque(torque: number): void {
    this.call(this.core.enter().carom_body_apply_torque, asNumber(torque, "torque"));
  }

  getThruster(): ThrusterDef | null {
    return this.getPart(this.core.enter().carom_thruster_get, THRUSTER_DEF);
  }

  /** Fits a thruster or changes it. `null` takes it off. */
  setThruster(changes: Options<ThrusterDef> | null): void {
    const c = this.core.enter();
    const def = this.core.defaults(c.carom_thruster_def_init, THRUSTER_DEF);
    this.call(c.carom_thruster_get, def, 0);
    if (changes !== null) THRUSTER_DEF.write(this.core, def, changes, "a thruster");
    this.call(c.carom_thruster_set, changes ? def : 0);
  }

  getMover(): MoverDef | null {
    return this.getPart(this.core.enter().carom_mover_get, MOVER_DEF);
  }

  /** Makes it a character, or changes how it moves. `null` makes it a plain body again. */
  setMover(changes: Options<MoverDef> | null): void {
    const c = this.core.enter();
    const def = this.core.defaults(c.carom_mover_def_init, MOVER_DEF);
    this.call(c.carom_mover_get, def, 0);
    if (changes !== null) MOVER_DEF.write(this.core, def, changes, "a mover");
    this.call(c.carom_mover_set, changes ? def : 0);
  }

  /** Sets a character's stick and jump button, which hold until they are set again. */
  steer(move: Vec, jump = false): void {
    this.call(this.core.enter().carom_mover_steer, this.core.vec(move, "move"), asFlag(jump, "jump"));
  }

  moverState(): MoverState {
    return this.record(this.core.enter().carom_mover_read, MOVER_STATE);
  }

  /**
   * The path that a launch from here would take: a waypoint at each impact and at the end of each step.
   * It is just what then happens, as long as the body meets no other dynamic body and has no joints.
   */
  predict(launch: Options<LaunchDef>): Waypoint[] {
    const { core } = this;
    const c = core.enter();
    const def = core.defaults(c.carom_launch_def_init, LAUNCH_DEF);
    LAUNCH_DEF.write(core, def, launch, "a launch");
    core.heap.setU64(def + carom_launch_def.body, this.id);
    return core.records((world, ...list) => c.carom_world_predict(world, def, ...list), WAYPOINT);
  }

  /** The velocity that takes its centre of mass to `target` in `seconds` of free flight, drag included. */
  aim(target: Vec, seconds: number): Vec {
    const { core } = this;
    this.call(
      core.enter().carom_body_aim,
      core.vec(target, "target"),
      asNumber(seconds, "seconds"),
      core.out,
    );
    return vec.read(core, core.out);
  }

  /** The same for a given launch speed: the quicker arc, or the slower if `lob`. Out of reach, it throws. */
  aimAtSpeed(target: Vec, speed: number, lob = false): Vec {
    const { core } = this;
    const c = core.enter();
    const at = core.vec(target, "target");
    this.call(c.carom_body_aim_at_speed, at, asNumber(speed, "speed"), asFlag(lob, "lob"), core.out);
    return vec.read(core, core.out);
  }

  /** @internal The address of its state. */
  private read(): number {
    const c = this.core.enter();
    const state = this.core.heap.take(BODY_STATE.size);
    this.call(c.carom_body_read, state, BODY_STATE.size);
    return state;
  }

  /** @internal */
  private label(offset: number): string | null {
    return text.read(this.core, this.fetch(this.core.enter().carom_body_get, BODY_DEF) + offset);
  }

  /** @internal */
  private place(position: Vec, angle: number): void {
    const c = this.core.enter();
    this.call(c.carom_body_place, this.core.vec(position, "position"), asNumber(angle, "angle"));
  }

  /** @internal */
  private launch(velocity: Vec, spin: number): void {
    const c = this.core.enter();
    this.call(c.carom_body_set_velocity, this.core.vec(velocity, "velocity"), asNumber(spin, "spin"));
  }

  /** @internal */
  private push(method: Method<[amount: number, point: number]>, amount: number, point?: Vec): void {
    this.call(method, amount, point === undefined ? 0 : this.core.vec(point, "point"));
  }

  /** @internal */
  private getPart<T>(method: Method<[def: number, fitted: number]>, layout: Layout<T>): T | null {
    const def = this.core.blank(layout);
    this.call(method, def, this.core.out);
    return this.core.heap.u32(this.core.out) ? layout.read(this.core, def) : null;
  }
}
