// From what a designer can see to the numbers that the engine takes. Where the arguments have no answer (a
// negative height, a time of zero), the first four give 0.
import { currentEngine } from "./engine.js";
import { CaromError } from "./error.js";

/** A material by name. */
export type Preset = "basketball" | "superball" | "shot put" | "marble" | "steel" | "wood" | "ice";

export function presets(): Preset[] {
  const { c, heap } = currentEngine();
  const names: string[] = [];
  for (let name; (name = c.carom_preset_name(names.length));) names.push(heap.text(name));
  return names as Preset[];
}

/** The gravity under which a drop of `distance` takes `seconds`. */
export function gravityForFall(distance: number, seconds: number): number {
  return currentEngine().c.carom_gravity_for_fall(distance, seconds);
}

/** The upward speed that peaks at `height`. */
export function speedForJump(height: number, gravity: number): number {
  return currentEngine().c.carom_speed_for_jump(height, gravity);
}

/** The restitution of a ball dropped from `drop` that comes back up to `rebound`. */
export function restitutionForHeights(drop: number, rebound: number): number {
  return currentEngine().c.carom_restitution_for_heights(drop, rebound);
}

/** The drag that matches `velocity *= factor` run `rate` times a second. */
export function dragForFactor(factor: number, rate: number): number {
  return currentEngine().c.carom_drag_for_factor(factor, rate);
}

/** A number that is drawn toward a target. */
export interface Spring {
  value: number;
  speed: number;
  target: number;
  /** In Hz. */
  frequency: number;
  /** 1 arrives soonest without overshoot. */
  damping_ratio: number;
}

/** Moves a damped spring on, in closed form, so it is the same at any frame rate. For cameras and menus. */
export function easeSpring(spring: Spring, seconds: number): void {
  const { c, heap, out } = currentEngine();
  heap.setF64(out, spring.value);
  heap.setF64(out + 8, spring.speed);
  if (c.carom_ease_spring(out, out + 8, spring.target, spring.frequency, spring.damping_ratio, seconds)) {
    const wanted = "finite numbers, with no negative frequency, damping_ratio or seconds";
    throw new CaromError("arg", `the spring cannot be moved; use ${wanted}`);
  }
  spring.value = heap.f64(out);
  spring.speed = heap.f64(out + 8);
}
