import type { Body } from "./body.js";
import { asChoice, asFunction } from "./codec.js";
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
}

interface OfPair<Kind> extends OfBody<Kind> {
  b: Body;
  shape_a: Shape;
  shape_b: Shape;
  point: Vec;
  /** From a to b. */
  normal: Vec;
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
  joint: Joint;
}

/** Each kind of event, and what it tells. Later releases may add kinds. */
export interface WorldEventMap {
  /** A collision. In a crowd its time is the start of the step. */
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

/** @internal The events of the last step or advance, of the kinds that are wanted. */
export function readEvents(core: Core, isWanted: (kind: string) => boolean): WorldEvent[] {
  const events: unknown[] = [];
  const c = core.enter();
  const at = core.heap.take(EVENT.size);
  c.carom_world_read_events(core.pointer, 0, 0, 0, core.out);
  for (let index = 0, count = core.heap.u32(core.out); index < count; index++) {
    c.carom_event_read(core.pointer, index, at, EVENT.size);
    const kind = EVENT_KINDS[core.heap.u32(at + carom_event.kind)];
    if (kind && isWanted(kind)) events.push(Object.assign(EVENT.read(core, at), { kind }));
  }
  return events as WorldEvent[];
}

type Listener = (event: never) => void;

/** @internal */
export class Listeners {
  private readonly byKind = new Map<string, Set<Listener>>();

  add(kind: string, listener: Listener): () => void {
    asChoice(kind, "kind", EVENT_KINDS);
    asFunction(listener, "listener");
    const listeners = this.byKind.get(kind) ?? new Set();
    this.byKind.set(kind, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.byKind.delete(kind);
    };
  }

  /** All events are read before the first is told, so a listener may do anything to the world. */
  tell(core: Core): void {
    if (this.byKind.size > 0) this.tellAll(core);
  }

  private tellAll(core: Core): void {
    for (const event of readEvents(core, (kind) => this.byKind.has(kind))) {
      for (const listener of [...(this.byKind.get(event.kind) ?? [])]) {
        if (core.pointer) listener(event as never);
      }
    }
  }
}
