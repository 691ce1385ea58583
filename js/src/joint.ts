import { ABSENT, asNumber, oneOf } from "./codec.js";
import type { Core } from "./core.js";
import { carom_joint_def } from "./generated/abi.js";
import {
  JOINT_DEF,
  JOINT_STATE,
  type JointDef,
  type JointProperties,
  type JointState,
} from "./generated/layouts.js";
import { Handle } from "./handle.js";
import type { Options, VecLike } from "./options.js";
import { defineProperties } from "./properties.js";

export interface JointOptions extends Options<JointDef> {
  /** A point in the world at which to put both anchors. */
  readonly pivot?: VecLike | undefined;
}

/** With no `angle`, these read zero as the bodies lie. */
const ANGLED: readonly unknown[] = ["hinge", "slider", "weld"];

/** @internal */
export function createJoint(core: Core, options: JointOptions): Joint {
  const c = core.enter();
  const def = core.defaults(c.carom_joint_def_init, JOINT_DEF);
  JOINT_DEF.write(core, def, options, "a joint", ["pivot"]);
  oneOf(options, ["pivot", "anchor_a"]);
  oneOf(options, ["pivot", "anchor_b"]);

  // Pinning sets the anchors and the angle. What the options say of them is then laid over that.
  const { pivot, anchor_a = [0, 0], anchor_b = [0, 0], angle, type } = options;
  core.check(c.carom_joint_def_pin(core.pointer, def, core.vec(pivot ?? [0, 0], "pivot")));
  if (!pivot) JOINT_DEF.write(core, def, { anchor_a, anchor_b }, "a joint");
  if (angle !== undefined || !ANGLED.includes(type))
    core.heap.setF64(def + carom_joint_def.angle, angle ?? 0);

  core.check(c.carom_joint_create(core.pointer, def, core.out));
  return core.joints.at(core.out);
}

export interface Joint extends JointProperties {}

/** A link between two bodies, or between a body and the world. `World.createJoint` makes one. */
export class Joint extends Handle {
  /** @internal */
  probe(): number {
    return this.core.c.carom_joint_read(this.core.pointer, this.bits, 0, 0);
  }

  get(): JointDef {
    return JOINT_DEF.read(this.core, this.fetch(this.core.enter().carom_joint_get, JOINT_DEF));
  }

  /** Its bodies cannot be changed. */
  set(changes: Options<JointDef>): void {
    const c = this.core.enter();
    const def = this.fetch(c.carom_joint_get, JOINT_DEF);
    JOINT_DEF.write(this.core, def, changes, "a joint");
    this.call(c.carom_joint_set, def);
  }

  /** Cheap enough for every frame: it wakes the bodies only on a change. With no `force`, that stays. */
  setMotor(speed: number, force?: number): void {
    this.call(
      this.core.enter().carom_joint_set_motor,
      asNumber(speed, "speed"),
      asNumber(force ?? ABSENT, "force"),
    );
  }

  /** The angle or travel that its spring pulls toward. It too wakes the bodies only on a change. */
  setTarget(target: number): void {
    this.call(this.core.enter().carom_joint_set_target, asNumber(target, "target"));
  }

  state(): JointState {
    return this.record(this.core.enter().carom_joint_read, JOINT_STATE);
  }

  /** @internal */
  protected remove(): void {
    this.call(this.core.enter().carom_joint_destroy);
  }
}

defineProperties(Joint, JOINT_DEF.keys);
