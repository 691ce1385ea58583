import type { Core } from "./core.js";
import { FIELD_DEF, type FieldDef, type FieldProperties } from "./generated/layouts.js";
import { Handle } from "./handle.js";
import type { Options } from "./options.js";
import { defineProperties } from "./properties.js";

/** @internal */
export function createField(core: Core, options: Options<FieldDef>): Field {
  const c = core.enter();
  const def = core.defaults(c.carom_field_def_init, FIELD_DEF);
  FIELD_DEF.write(core, def, options, "a field");
  core.check(c.carom_field_create(core.pointer, def, core.out));
  return core.fields.at(core.out);
}

export interface Field extends FieldProperties {}

/** A magnet, or the gravity of a planet. `World.createField` makes one. */
export class Field extends Handle {
  /** @internal */
  probe(): number {
    return this.core.c.carom_field_get(this.core.pointer, this.bits, 0);
  }

  get(): FieldDef {
    return FIELD_DEF.read(this.core, this.fetch(this.core.enter().carom_field_get, FIELD_DEF));
  }

  set(changes: Options<FieldDef>): void {
    const c = this.core.enter();
    const def = this.fetch(c.carom_field_get, FIELD_DEF);
    FIELD_DEF.write(this.core, def, changes, "a field");
    this.call(c.carom_field_set, def);
  }

  /** @internal */
  protected remove(): void {
    this.call(this.core.enter().carom_field_destroy);
  }
}

defineProperties(Field, FIELD_DEF.keys);
