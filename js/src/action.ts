import type { Body } from "./body.js";
import { asFlag, asNumber, oneOf, vec } from "./codec.js";
import type { Core } from "./core.js";
import { refuse } from "./error.js";
import { carom_action_def } from "./generated/abi.js";
import {
  ACTION_DEF,
  ACTION_EXPLODE,
  type ActionExplode,
  EXPLOSION_DEF,
  type ExplosionDef,
} from "./generated/layouts.js";
import type { BodyRef, OneOf, Options, Vec, VecLike } from "./options.js";

/** What an action does. */
interface Deeds<Vector = Vec> {
  /** A blow at the centre of mass. */
  impulse: Vector;
  /** Sets a character's stick, until the next `move`. */
  move: Vector;
  /** Presses and holds a character's jump button, or lets it go. */
  jump: boolean;
  /** Sets a thruster's throttle, from 0 to 1. */
  throttle: number;
  /** Gives a character this velocity, as `Body.launch` does. */
  launch: Vector;
}

interface Timing<Target> {
  readonly at: number;
  readonly body: Target;
  /** Of a launch, in seconds. */
  readonly duration?: number;
  /** While a launch lasts. */
  readonly gravity_scale?: number;
}

/** Something done to a body before the first step that starts at or after `at` simulated seconds. */
export type Action<Target = Body> = Timing<Target> & OneOf<Deeds>;

/** An explosion at a set time, on a body or with none. */
export interface TimedExplosion {
  readonly at: number;
  readonly body: Body | null;
  readonly explode: ActionExplode;
}

/** An action as it may be given. */
export type ActionOptions =
  | (Timing<BodyRef> & OneOf<Deeds<VecLike>>)
  | { readonly at: number; readonly body?: BodyRef | null; readonly explode: Options<ActionExplode> };

/** @internal In the order of the C types. */
export const DEEDS = ["impulse", "move", "jump", "throttle", "explode", "launch"] as const;

/** @internal */
export function scheduleAction(core: Core, action: ActionOptions): void {
  const c = core.enter();
  const def = core.defaults(c.carom_action_def_init, ACTION_DEF);
  ACTION_DEF.write(core, def, action, "an action", DEEDS);
  const deed = oneOf(action, DEEDS) ?? refuse("an action's deed", undefined, `one of ${DEEDS.join(", ")}`);
  core.heap.setU32(def + carom_action_def.type, DEEDS.indexOf(deed));
  const value = (action as Record<string, unknown>)[deed];
  if (deed === "explode") ACTION_EXPLODE.write(core, def, value, deed);
  else if (deed === "impulse" || deed === "move" || deed === "launch")
    vec.write(core, def + carom_action_def.vector, value, deed);
  else core.heap.setF64(def + carom_action_def.amount, (deed === "jump" ? asFlag : asNumber)(value, deed));
  core.check(c.carom_world_schedule(core.pointer, def));
}

/** @internal */
export function readActions(core: Core): (Action | TimedExplosion)[] {
  return core.records(core.enter().carom_world_read_actions, ACTION_DEF, (at) => {
    const vector = vec.read(core, at + carom_action_def.vector);
    const amount = core.heap.f64(at + carom_action_def.amount);
    const { explode, duration, gravity_scale, ...timing } = ACTION_DEF.read(core, at);
    const deeds = {
      impulse: vector,
      move: vector,
      jump: amount !== 0,
      throttle: amount,
      explode,
      launch: vector,
    };
    const deed = DEEDS[core.heap.u32(at + carom_action_def.type)] ?? "impulse";
    return { ...timing, ...(deed === "launch" && { duration, gravity_scale }), [deed]: deeds[deed] };
  }) as (Action | TimedExplosion)[];
}

/** @internal */
export function explode(core: Core, options: Options<ExplosionDef>): void {
  const c = core.enter();
  const def = core.defaults(c.carom_explosion_def_init, EXPLOSION_DEF);
  EXPLOSION_DEF.write(core, def, options, "an explosion");
  core.check(c.carom_world_explode(core.pointer, def));
}
