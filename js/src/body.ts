import { asFlag, asList, asNumber, type Layout, oneOf, text, vec } from "./codec.js";
import type { Core } from "./core.js";
import { refuse } from "./error.js";
import { carom_body_def, carom_body_state, carom_launch_def } from "./generated/abi.js";
import {
  BODY_DEF,
  BODY_STATE,
  type BodyDef,
  type BodyProperties,
  type BodyState,
  CONTACT,
  type Contact,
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
import type { Joint } from "./joint.js";
import type { BodyEventMap } from "./listeners.js";
import type { Options, Vec, VecLike } from "./options.js";
import { assign, defineProperties } from "./properties.js";
import {
  type Material,
  makeShape,
  planShape,
  scaledOutline,
  type Shape,
  type ShapeOptions,
} from "./shape.js";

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
  /** Anything of the game's, such as its sprite. */
  readonly data?: unknown;
}

const PARTS = ["shape", "shapes", "material", "thruster", "mover", "data"];
const NUMBERS = new Float64Array(carom_body_state.sizeof / 8);

/** @internal Makes a body with all its parts, or nothing. */
export function createBody(core: Core, options: BodyOptions): Body {
  const c = core.enter();
  const def = core.defaults(c.carom_body_def_init, BODY_DEF);
  BODY_DEF.write(core, def, options, "a body", PARTS);
  const given = oneOf(options, ["shape", "shapes"]) === "shape" ? [options.shape] : (options.shapes ?? []);
  const shapes = asList(given, "shapes").map((it) => planShape(core, it as ShapeOptions, options.material));

  core.check(c.carom_body_create(core.pointer, def, core.out));
  core.bodyLists.forget();
  const body = core.bodies.at(core.out);
  // After going back, the engine gives out handles again, so this object may have stood for another body.
  core.listeners.forget(body);
  body.data = options.data;
  body.lastName = options.name ?? null;
  body.lastTag = options.tag ?? null;
  try {
    for (const shape of shapes) makeShape(body, shape);
    if (options.thruster !== undefined) body.setThruster(options.thruster);
    if (options.mover !== undefined) body.setMover(options.mover);
  } catch (error) {
    body.destroy();
    throw error;
  }
  return body;
}

export interface Body extends BodyProperties {}

/**
 * A rigid thing that carries shapes. `World.createBody` makes one. Once it is destroyed, its `name`, `tag` and
 * `data` can still be read.
 */
export class Body extends Handle {
  /** @internal These two outlast the body. As plain fields, they are also what a browser's console shows. */
  lastName: string | null = null;
  /** @internal */
  lastTag: string | null = null;

  /** Anything of the game's, such as its sprite. It is no part of a checkpoint, a scene or a saved world. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- so that a game needs no cast to read it
  data: any = undefined;

  /** @internal */
  probe(): number {
    return this.core.c.carom_body_read(this.core.pointer, this.bits, 0, 0);
  }

  /** Unique in the world. */
  get name(): string | null {
    return this.exists ? this.label(carom_body_def.name) : this.lastName;
  }

  set name(name: string | null) {
    assign(this, "name", name);
  }

  /** Any label. Bodies may share one. */
  get tag(): string | null {
    return this.exists ? this.label(carom_body_def.tag) : this.lastTag;
  }

  set tag(tag: string | null) {
    assign(this, "tag", tag);
  }

  /** As it was given, or else as `state()` has it. Set `null` to have it worked out from the shapes. */
  get mass(): number {
    return this.get().mass ?? this.numbers()[carom_body_state.mass / 8]!;
  }

  set mass(mass: number | null) {
    assign(this, "mass", mass);
  }

  /** About the centre of mass, and otherwise like `mass`. */
  get inertia(): number {
    return this.get().inertia ?? this.numbers()[carom_body_state.inertia / 8]!;
  }

  set inertia(inertia: number | null) {
    assign(this, "inertia", inertia);
  }

  /** The first part of `position`. Reading it makes no garbage. */
  get x(): number {
    return this.numbers()[carom_body_state.position / 8]!;
  }

  set x(x: number) {
    this.position = [asNumber(x, "x"), this.y];
  }

  /** The second part of `position`. */
  get y(): number {
    return this.numbers()[carom_body_state.position / 8 + 1]!;
  }

  set y(y: number) {
    this.position = [this.x, asNumber(y, "y")];
  }

  /** Where to draw it: interpolated between the last two steps by `World.advance`. It makes no garbage. */
  get drawn_x(): number {
    return this.numbers()[carom_body_state.drawn_position / 8]!;
  }

  get drawn_y(): number {
    return this.numbers()[carom_body_state.drawn_position / 8 + 1]!;
  }

  get drawn_angle(): number {
    return this.numbers()[carom_body_state.drawn_angle / 8]!;
  }

  /** Of its origin, after the newest step. Setting it teleports the body: nothing is hit on the way. */
  get position(): Vec {
    return vec.read(this.core, this.read() + carom_body_state.position);
  }

  set position(position: VecLike) {
    this.place(position, this.angle);
  }

  /** In radians. It is not wrapped, so it counts whole turns. Setting it leaves the drawn position smooth. */
  get angle(): number {
    return this.numbers()[carom_body_state.angle / 8]!;
  }

  set angle(angle: number) {
    this.place(this.position, angle);
    this.core.warnings.isDue = true;
  }

  /** Of its centre of mass. */
  get velocity(): Vec {
    return vec.read(this.core, this.read() + carom_body_state.velocity);
  }

  set velocity(velocity: VecLike) {
    this.setMotion(velocity, this.spin);
  }

  /** In radians a second. */
  get spin(): number {
    return this.numbers()[carom_body_state.spin / 8]!;
  }

  set spin(spin: number) {
    this.setMotion(this.velocity, spin);
  }

  /** In the order of their creation. */
  get shapes(): Shape[] {
    const { core } = this;
    const c = core.enter();
    return core.handles(core.shapes, (...list) => c.carom_body_shapes(core.pointer, this.bits, ...list));
  }

  /** In the order of their creation. */
  get joints(): Joint[] {
    const { core } = this;
    const c = core.enter();
    return core.handles(core.joints, (...list) => c.carom_body_joints(core.pointer, this.bits, ...list));
  }

  get(): BodyDef {
    return BODY_DEF.read(this.core, this.fetch(this.core.enter().carom_body_get, BODY_DEF));
  }

  set(changes: Options<BodyDef>): void {
    const c = this.core.enter();
    const def = this.fetch(c.carom_body_get, BODY_DEF);
    BODY_DEF.write(this.core, def, changes, "a body");
    this.call(c.carom_body_set, def);
    if (changes.type !== undefined) this.core.bodyLists.forgetMoving();
    if (changes.name !== undefined || changes.tag !== undefined) this.noteLabels();
  }

  state(): BodyState {
    return BODY_STATE.read(this.core, this.read());
  }

  /**
   * Listens for this body's meetings with others, after each `step` or `advance`. Call the result to stop.
   * It is told once for each other body in a step, and only while both exist.
   */
  on<Kind extends keyof BodyEventMap>(kind: Kind, listener: (event: BodyEventMap[Kind]) => void): () => void {
    this.read();
    return this.core.listeners.addToBody(this, kind, listener);
  }

  /** Its lasting contacts, in each of which it is `a`. */
  contacts(): Contact[] {
    const c = this.core.enter();
    return this.core.records(
      (world, ...list) => c.carom_body_read_contacts(world, this.bits, ...list),
      CONTACT,
    );
  }

  /** A point of the body's frame, in the world's. */
  toWorld(point: VecLike): Vec {
    const [x, y] = this.asVec(point);
    const [cosine, sine] = this.rotation();
    return [this.x + (cosine * x - sine * y), this.y + (sine * x + cosine * y)];
  }

  /** A point of the world, in the body's frame. */
  toLocal(point: VecLike): Vec {
    const [worldX, worldY] = this.asVec(point);
    const [x, y] = [worldX - this.x, worldY - this.y];
    const [cosine, sine] = this.rotation();
    return [cosine * x + sine * y, cosine * y - sine * x];
  }

  /**
   * Multiplies the size of its shapes, about its origin. A mass that was worked out from them follows. One
   * that was given stays, and so do the anchors of its joints.
   */
  scale(factor: number): void {
    if (!(asNumber(factor, "factor") > 0)) refuse("factor", factor, "a number above 0");
    const outlines = new Map(this.shapes.map((shape) => [shape, scaledOutline(shape, factor)]));
    // A query refuses the outlines that a shape would, so either all shapes change or none does.
    outlines.forEach((shape) => this.world.overlap({ shape, mask: [] }));
    outlines.forEach((outline, shape) => shape.set(outline));
  }

  createShape(options: ShapeOptions): Shape {
    const { core } = this;
    core.enter();
    return makeShape(this, planShape(core, options));
  }

  /** Teleports it by an offset. Its drawn position is shifted by as much, and so goes on smoothly. */
  shift(offset: VecLike): void {
    this.call(this.core.enter().carom_body_shift, this.core.vec(offset, "offset"));
  }

  /**
   * Drives a kinematic body to a pose, pushing what is in the way, and stops it there. It arrives at the end of
   * the next step, or of the last that the next `advance` takes.
   */
  moveTo(position: VecLike, angle = this.angle): void {
    const c = this.core.enter();
    this.call(c.carom_body_move_to, this.core.vec(position, "position"), asNumber(angle, "angle"));
  }

  wake(): void {
    this.call(this.core.enter().carom_body_wake);
  }

  /** Acts at once, at a point in the world or else at the centre of mass. */
  applyImpulse(impulse: VecLike, point?: VecLike): void {
    this.push(this.core.enter().carom_body_apply_impulse, this.core.vec(impulse, "impulse"), point);
  }

  applyAngularImpulse(impulse: number): void {
    this.call(this.core.enter().carom_body_apply_angular_impulse, asNumber(impulse, "impulse"));
  }

  /** Forces add up, and act throughout the next step only. With `advance`, apply them from its hook. */
  applyForce(force: VecLike, point?: VecLike): void {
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
  steer(move: VecLike, jump = false): void {
    this.call(this.core.enter().carom_mover_steer, this.core.vec(move, "move"), asFlag(jump, "jump"));
  }

  /**
   * Gives a character a velocity that letting go of the jump button does not cut: a spring, a knock-back or a
   * dash. For `duration` seconds its input and drag do nothing, and its gravity is scaled.
   */
  launch(velocity: VecLike, duration = 0, gravityScale = 1): void {
    this.call(
      this.core.enter().carom_mover_launch,
      this.core.vec(velocity, "velocity"),
      asNumber(duration, "duration"),
      asNumber(gravityScale, "gravityScale"),
    );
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
    const path = core.records<Waypoint>(
      (world, ...list) => c.carom_world_predict(world, def, ...list),
      WAYPOINT,
    );
    core.contactHook.rethrow();
    return path;
  }

  /** The velocity that takes its centre of mass to `target` in `seconds` of free flight, drag included. */
  aim(target: VecLike, seconds: number): Vec {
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
  aimAtSpeed(target: VecLike, speed: number, lob = false): Vec {
    const { core } = this;
    const c = core.enter();
    const at = core.vec(target, "target");
    this.call(c.carom_body_aim_at_speed, at, asNumber(speed, "speed"), asFlag(lob, "lob"), core.out);
    return vec.read(core, core.out);
  }

  /** Such as `Body "ball" #enemy: dynamic at (4, 5.5)`. */
  override toString(): string {
    const { name, tag } = this;
    const short = (value: number) => Number(value.toPrecision(6));
    const state = this.exists ? `${this.type} at (${short(this.x)}, ${short(this.y)})` : "destroyed";
    return `Body${name === null ? "" : ` "${name}"`}${tag === null ? "" : ` #${tag}`}: ${state}`;
  }

  /** @internal What Node's console shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }

  /** @internal Call it whenever they may have changed. */
  noteLabels(): void {
    this.lastName = this.name;
    this.lastTag = this.tag;
  }

  /** @internal Its shapes, joints, fields and actions go with it, and whatever rested on it wakes. */
  protected remove(): void {
    this.noteLabels();
    this.call(this.core.enter().carom_body_destroy);
    this.core.bodyLists.noteDestroyed(this);
  }

  /** @internal The address of its state. */
  private read(): number {
    const { core } = this;
    const c = core.enter();
    const state = core.heap.take(BODY_STATE.size);
    core.check(c.carom_body_read(core.pointer, this.bits, state, BODY_STATE.size));
    return state;
  }

  /**
   * @internal Its state, as doubles. A number that a function returns is boxed unless the JIT inlines the
   * function, and a getter that only indexes this is small enough that it always does.
   */
  private numbers(): Float64Array {
    const state = this.read();
    const { view } = this.core.heap;
    for (let index = 0; index < NUMBERS.length; index++)
      NUMBERS[index] = view.getFloat64(state + 8 * index, true);
    return NUMBERS;
  }

  /** @internal */
  private asVec(point: VecLike): Vec {
    this.core.enter();
    const given = vec.read(this.core, this.core.vec(point, "point"));
    return given.every(Number.isFinite) ? given : refuse("point", given.join(), "finite numbers");
  }

  /** @internal The cosine and sine of its angle. */
  private rotation(): Vec {
    const { core } = this;
    core.c.engine_rotation(this.angle, core.out);
    return vec.read(core, core.out);
  }

  /** @internal */
  private label(offset: number): string | null {
    return text.read(this.core, this.fetch(this.core.enter().carom_body_get, BODY_DEF) + offset);
  }

  /** @internal */
  private place(position: VecLike, angle: number): void {
    const c = this.core.enter();
    this.call(c.carom_body_place, this.core.vec(position, "position"), asNumber(angle, "angle"));
  }

  /** @internal */
  private setMotion(velocity: VecLike, spin: number): void {
    const c = this.core.enter();
    this.call(c.carom_body_set_velocity, this.core.vec(velocity, "velocity"), asNumber(spin, "spin"));
  }

  /** @internal */
  private push(method: Method<[amount: number, point: number]>, amount: number, point?: VecLike): void {
    this.call(method, amount, point === undefined ? 0 : this.core.vec(point, "point"));
  }

  /** @internal */
  private getPart<T>(method: Method<[def: number, fitted: number]>, layout: Layout<T>): T | null {
    const def = this.core.blank(layout);
    this.call(method, def, this.core.out);
    return this.core.heap.u32(this.core.out) ? layout.read(this.core, def) : null;
  }
}

defineProperties(Body, BODY_DEF.keys);
