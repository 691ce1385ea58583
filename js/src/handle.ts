import type { Layout } from "./codec.js";
import type { Core } from "./core.js";
import { CAROM_ERR_STALE } from "./generated/abi.js";
import type { World } from "./world.js";

/** @internal A C function that takes a world and a handle first. */
export type Method<Args extends number[]> = (world: number, handle: bigint, ...args: Args) => number;

const HIDDEN = { core: { enumerable: false }, bits: { enumerable: false } };

/**
 * A thing in a world. Each thing has one such object, so they can be compared with `===` and used as the
 * keys of a Map. Using one whose thing is gone throws, but for `exists` and `destroy`.
 */
export abstract class Handle {
  /** @internal */
  readonly core: Core;
  /** @internal */
  readonly id: number;
  /** @internal The same, as calls take it. */
  readonly bits: bigint;

  /** @internal */
  constructor(core: Core, id: number) {
    this.core = core;
    this.id = id;
    this.bits = BigInt(id);
    // So that a log or a test's report shows the thing, and not all of the engine's memory.
    Object.defineProperties(this, HIDDEN);
    core.warnings.noteNew(this);
  }

  get world(): World {
    return this.core.world;
  }

  /** False once it is destroyed. Going back to a time when it existed makes it true again. */
  get exists(): boolean {
    if (!this.core.pointer) return false;
    this.core.enter();
    return this.probe() !== CAROM_ERR_STALE;
  }

  /** Removes it from the world. If it is gone already, this does nothing. */
  destroy(): void {
    if (this.exists) this.remove();
  }

  /** @internal Destroys a thing that exists. */
  protected abstract remove(): void;

  /** @internal The status of any call that needs the thing to exist. */
  abstract probe(): number;

  /** @internal */
  protected call<Args extends number[]>(method: Method<Args>, ...args: Args): void {
    this.core.check(method(this.core.pointer, this.bits, ...args));
  }

  /** @internal Has the engine fill in a def, and returns its address. */
  protected fetch(method: Method<[def: number]>, layout: Layout<unknown>): number {
    const def = this.core.blank(layout);
    this.call(method, def);
    return def;
  }

  /** @internal */
  protected record<T>(method: Method<[record: number, size: number]>, layout: Layout<T>): T {
    const record = this.core.heap.take(layout.size);
    this.call(method, record, layout.size);
    return layout.read(this.core, record);
  }
}

const FIRST_SWEEP = 256;

/**
 * @internal Gives each handle of one kind its one object. The object of a destroyed thing is kept only
 * while the game holds it, since an event may yet name the thing, or a checkpoint bring it back.
 */
export class Registry<T extends Handle> {
  private readonly living = new Map<number, T>();
  private readonly gone = new Map<number, WeakRef<T>>();
  private nextSweep = FIRST_SWEEP;

  constructor(
    private readonly core: Core,
    private readonly kind: new (core: Core, id: number) => T,
  ) {}

  /** The object for the handle at an address. */
  at(address: number): T {
    const id = this.core.heap.u64(address);
    let thing = this.living.get(id);
    if (!thing) {
      thing = this.gone.get(id)?.deref() ?? new this.kind(this.core, id);
      this.gone.delete(id);
      if (this.living.size >= this.nextSweep) this.sweep();
      this.living.set(id, thing);
    }
    return thing;
  }

  /** Runs each time the count has doubled, so its cost for each new object is constant. */
  private sweep(): void {
    for (const [id, weak] of this.gone) {
      if (!weak.deref()) this.gone.delete(id);
    }
    for (const [id, thing] of this.living) {
      if (thing.probe() !== CAROM_ERR_STALE) continue;
      this.living.delete(id);
      this.gone.set(id, new WeakRef(thing));
    }
    this.nextSweep = FIRST_SWEEP + 2 * this.living.size + this.gone.size / 2;
  }
}
