import { Body } from "./body.js";
import { CaromError } from "./error.js";
import { Field } from "./field.js";
import { Joint } from "./joint.js";
import { Shape } from "./shape.js";
import { Checkpoint, History } from "./timeline.js";
import { World } from "./world.js";

export type { Action, TimedExplosion } from "./action.js";
export { Body, type BodyOptions } from "./body.js";
export type { ContactHook } from "./contact_hook.js";
export type { DrawContext, Mark, View } from "./drawing.js";
export { type EngineInfo, init, type InitOptions } from "./engine.js";
export { CaromError, type ErrorCode } from "./error.js";
export type { WorldEvent, WorldEventMap } from "./events.js";
export { Field } from "./field.js";
export type {
  BodyDef,
  BodyState,
  Contact,
  ContactInfo,
  ExplosionDef,
  FieldDef,
  HistoryState,
  Hit,
  JointDef,
  JointState,
  LaunchDef,
  MoverDef,
  MoverState,
  ShapeDef,
  ShapeState,
  ThrusterDef,
  Waypoint,
  WorldDef,
  WorldStats,
} from "./generated/layouts.js";
export { Joint, type JointOptions } from "./joint.js";
export type { BodyEvent, BodyEventMap } from "./listeners.js";
export type { BodyRef, Layers, LayersLike, Options, Vec, VecLike } from "./options.js";
export type { Query } from "./query.js";
export { type Material, Shape, type ShapeChanges, type ShapeOptions } from "./shape.js";
export type { Tiles, TilesOptions } from "./tiles.js";
export type { Checkpoint, History } from "./timeline.js";
export {
  dragForFactor,
  easeSpring,
  gravityForFall,
  type Preset,
  presets,
  restitutionForHeights,
  speedForJump,
  type Spring,
} from "./tuning.js";
export type { Warning } from "./warnings.js";
export { type Side, type StepInfo, World, type WorldOptions } from "./world.js";

// Consoles and stack traces show these names, which minifying would lose.
const CLASSES = { Body, CaromError, Checkpoint, Field, History, Joint, Shape, World };
for (const [value, kind] of Object.entries(CLASSES)) Object.defineProperty(kind, "name", { value });
