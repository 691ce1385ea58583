import type { Core } from "./core.js";
import type { Exports } from "./generated/abi.js";
import { HIT, type Hit, QUERY_DEF, type QueryDef } from "./generated/layouts.js";
import type { Options } from "./options.js";
import { newShapeDef, type Shape, type ShapeOptions } from "./shape.js";

export interface Query extends Options<QueryDef> {
  /** The outline to look with. Without one it is a ray, or a point. */
  readonly shape?: ShapeOptions | undefined;
}

function writeQuery(core: Core, query: Query): [def: number, shape: number] {
  const def = core.defaults(core.c.carom_query_def_init, QUERY_DEF);
  QUERY_DEF.write(core, def, query, "a query", ["shape"]);
  return [def, query.shape === undefined ? 0 : newShapeDef(core, query.shape)];
}

/** @internal */
export function findHit(core: Core, method: Exports["carom_world_cast"], query: Query): Hit | null {
  const [def, shape] = writeQuery(core, query);
  const hit = core.record((world, ...record) => method(world, def, shape, ...record), HIT);
  return (hit.body as Hit["body"] | null) ? hit : null;
}

/** @internal */
export function castAll(core: Core, query: Query): Hit[] {
  const c = core.enter();
  const [def, shape] = writeQuery(core, query);
  return core.records((world, ...list) => c.carom_world_cast_all(world, def, shape, ...list), HIT);
}

/** @internal */
export function overlap(core: Core, query: Query): Shape[] {
  const c = core.enter();
  const [def, shape] = writeQuery(core, query);
  return core.handles(core.shapes, (...list) => c.carom_world_overlap(core.pointer, def, shape, ...list));
}
