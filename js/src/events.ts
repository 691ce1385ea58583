import type { Body } from "./body.js";
import type { Core } from "./core.js";
import { carom_event } from "./generated/abi.js";
import { EVENT } from "./generated/layouts.js";
import type { Joint } from "./joint.js";
import type { Vec } from "./options.js";
import type { Shape } from "./shape.js";

interface Happening<Kind> {
  kind: Kind;
  /** The low 32 bits of the step count, once the event's step was taken. */
  step: number;
  /** Simulated seconds since the world began. */
  time: number;
}

interface OfBody<Kind> extends Happening<Kind> {
  a: Body;
  /** The `user` of `a`. This and its kin outlast a destroy. */
  user_a: number;
}

interface OfPair<Kind> extends OfBody<Kind> {
  b: Body;
  shape_a: Shape;
  shape_b: Shape;
  user_b: number;
  shape_user_a: number;
  shape_user_b: number;
  point: Vec;
  /** From a to b. */
  normal: Vec;
  /** Of the cell, if one of the shapes is tiles; else -1. */
  column: number;
  row: number;
}

interface Impact extends OfPair<"impact"> {
  /** Of approach, along the normal. */
  speed: number;
  /** Along the normal. */
  impulse: number;
}

interface Break extends Happening<"break"> {
  /** Null for the world. */
  a: Body | null;
  b: Body | null;
  user_a: number;
  user_b: number;
  joint: Joint;
}

/** Each kind of event, and what it tells. Later releases may add kinds. */
export interface WorldEventMap {
  /** A collision. In a pile its time is the start of the step. */
  impact: Impact;
  /** Two shapes came into lasting contact. */
  begin: OfPair<"begin">;
  /** They parted, or one was destroyed. */
  end: OfPair<"end">;
  /** `shape_b` entered the sensor `shape_a`. */
  enter: OfPair<"enter">;
  /** It left, or one was destroyed. */
  leave: OfPair<"leave">;
  sleep: OfBody<"sleep">;
  wake: OfBody<"wake">;
  /** A body ran out of range, and was stopped. */
  overflow: OfBody<"overflow">;
  /** A joint broke, and is gone. */
  break: Break;
}

export type WorldEvent = WorldEventMap[keyof WorldEventMap];

/** @internal In the order of the C kinds. */
export const EVENT_KINDS = "impact begin end enter leave sleep wake overflow break".split(" ");

/** @internal The events of the last step or advance, that are wanted by their kind and address. */
export function readEvents(core: Core, isWanted: (kind: string, at: number) => boolean): WorldEvent[] {
  const events: unknown[] = [];
  const c = core.enter();
  const at = core.heap.take(EVENT.size);
  c.carom_world_read_events(core.pointer, 0, 0, 0, core.out);
  for (let index = 0, count = core.heap.u32(core.out); index < count; index++) {
    c.carom_event_read(core.pointer, index, at, EVENT.size);
    const kind = EVENT_KINDS[core.heap.u32(at + carom_event.kind)];
    if (kind && isWanted(kind, at)) events.push(Object.assign(EVENT.read(core, at), { kind }));
  }
  return events as WorldEvent[];
}
