// Warnings of likely mistakes: as a list, and each once on the console.
import type { Body } from "./body.js";
import * as codec from "./codec.js";
import type { Core } from "./core.js";
import { carom_warning, carom_world_stats } from "./generated/abi.js";
import type { Handle } from "./handle.js";
import type { Joint } from "./joint.js";
import type { Shape } from "./shape.js";

/** @internal In the order of the C constants. */
export const WARNING_KINDS = ["units", "degrees", "no_effect"] as const;

/** One likely mistake, which may have been made many times. */
export interface Warning {
  /** Later releases may add kinds. */
  kind: "units" | "degrees" | "no_effect";
  /** How many things have it. */
  count: number;
  /** The first of them, or its body. */
  body: Body | null;
  /** The first, if they are shapes. */
  shape: Shape | null;
  /** The first, if they are joints. */
  joint: Joint | null;
  /** The option at fault, with a dot for nesting. */
  key: string;
  /** What looks wrong, and what would be right. */
  message: string;
}

/** @internal Shared by all worlds, since a game may make one for each level. */
export const warningLog = { isOn: true, told: new Set<string>() };

/** A look goes through every thing. The next waits this many frames, and one more for each so many things. */
const LEAST_WAIT = 30;
const THINGS_A_FRAME = 16;

/** @internal */
export class Warnings {
  /** An option has been given since the last look. */
  isDue = true;
  /** The game has said what its unit is, even if that is the metre. */
  knowsUnits = false;
  private wait = 0;
  /** The things made since the last look. */
  private fresh: WeakSet<Handle> | undefined;

  constructor(private readonly core: Core) {}

  list(): Warning[] {
    const { core } = this;
    const { heap } = core;
    const c = core.enter();
    return core.list(
      carom_warning.sizeof,
      (items, ...room) => c.carom_world_read_warnings(core.pointer, items, carom_warning.sizeof, ...room),
      (at) => ({
        kind: WARNING_KINDS[heap.u32(at + carom_warning.kind)]!,
        count: heap.u32(at + carom_warning.count),
        body: codec.body.read(core, at + carom_warning.body),
        shape: codec.shape.read(core, at + carom_warning.shape),
        joint: codec.joint.read(core, at + carom_warning.joint),
        key: heap.text(at + carom_warning.key),
        message: heap.text(at + carom_warning.message),
      }),
    );
  }

  noteNew(thing: Handle): void {
    (this.fresh ??= new WeakSet()).add(thing);
  }

  /** Call it before each frame. */
  look(): void {
    if (this.wait > 0) this.wait--;
    if (this.wait > 0 || !this.isDue || !warningLog.isOn) return;
    const { core } = this;
    const { heap } = core;
    const c = core.enter();
    const stats = heap.take(carom_world_stats.sizeof);
    c.carom_world_read(core.pointer, stats, carom_world_stats.sizeof);
    const things = heap.u32(stats + carom_world_stats.bodies) + heap.u32(stats + carom_world_stats.shapes);
    this.wait = things > 0 ? LEAST_WAIT + Math.floor(things / THINGS_A_FRAME) : 0;
    c.carom_world_read_warnings(core.pointer, 0, 0, 0, core.out);
    if (heap.u32(core.out) > 0) for (const warning of this.list()) this.tell(warning);
    this.isDue = false;
    this.fresh = undefined;
  }

  private tell({ kind, key, message, shape, joint, body }: Warning): void {
    // A key may lose its effect later for a good reason, as when a body is frozen or a motor let go.
    const isExcused =
      kind === "no_effect"
        ? !this.fresh?.has((shape ?? joint ?? body)!)
        : kind === "units" && this.knowsUnits;
    if (isExcused || warningLog.told.has(kind + key)) return;
    warningLog.told.add(kind + key);
    (globalThis as { console?: Pick<Console, "warn"> }).console?.warn(`Carom: ${message}`);
  }
}
