// A game's contact hook, as the engine calls it.
import { asFunction } from "./codec.js";
import type { Core } from "./core.js";
import { carom_world_def } from "./generated/abi.js";
import { CONTACT_INFO, type ContactInfo, WORLD_DEF } from "./generated/layouts.js";

/**
 * Decides a contact of a `hooked` shape, by changing its `collides`, `restitution`, `friction` or
 * `surface_speed`. It is called during steps and predictions, any number of times for one contact. So it must be
 * pure: it changes nothing else, and reads only `contact` and data that stays the same throughout the step.
 */
export type ContactHook = (contact: ContactInfo) => void;

/** @internal */
export class ContactHookCaller {
  hook: ContactHook | null = null;
  isRunning = false;
  private readonly thrown: unknown[] = [];

  constructor(private readonly core: Core) {}

  /** Each hook gets a number of its own, by which the engine also knows that it has changed. */
  set(hook: ContactHook | null): void {
    const { core } = this;
    const { heap, engine } = core;
    const c = core.enter();
    if (hook === this.hook) return;
    const def = core.blank(WORLD_DEF);
    if (hook !== null) asFunction(hook, "contactHook");
    core.check(c.carom_world_get(core.pointer, def));
    engine.contactHooks.delete(heap.u32(def + carom_world_def.contact_user));
    heap.setU32(def + carom_world_def.contact_hook, hook ? c.engine_contact_hook() : 0);
    heap.setU32(def + carom_world_def.contact_user, ++engine.lastContactHook);
    core.check(c.carom_world_set(core.pointer, def));
    if (hook) engine.contactHooks.set(engine.lastContactHook, (info) => this.call(hook, info));
    this.hook = hook;
  }

  /** An exception must not unwind through C, so it waits for this. */
  rethrow(): void {
    if (this.thrown.length > 0) throw this.thrown.splice(0)[0];
  }

  private call(hook: ContactHook, info: number): void {
    const { core } = this;
    core.heap.holds++; // a prediction's list is in the scratch space
    this.isRunning = true;
    try {
      const contact = CONTACT_INFO.read(core, info);
      hook(contact);
      const { collides, restitution, friction, surface_speed } = contact;
      CONTACT_INFO.write(core, info, { collides, restitution, friction, surface_speed }, "a contact");
    } catch (error) {
      if (this.thrown.length === 0) this.thrown.push(error);
    }
    this.isRunning = false;
    core.heap.holds--;
  }
}
