// Matter.js with its default settings. It is tuned for pixels, and for speeds in sixtieths of a second.
// Its hinges have no limits.
import { endsOf, RATE, withWalls } from "../scenes.mjs";

const PIXELS = 100;

/** @returns {Promise<import("../scenes.mjs").Builder>} */
export async function load() {
  const { Bodies, Body, Composite, Constraint, Engine } = (await import("matter-js")).default;
  return (scene) => {
    const engine = Engine.create({ gravity: { x: 0, y: -scene.gravity * PIXELS, scale: 1e-6 } });
    const moving = withWalls(scene).flatMap((thing) => {
      const [x, y] = [thing.position[0] * PIXELS, thing.position[1] * PIXELS];
      const [vx, vy] = thing.velocity ?? [0, 0];
      const options = { ...scene.surface, frictionAir: 0, isStatic: thing.fixed ?? false };
      const body =
        "radius" in thing
          ? Bodies.circle(x, y, thing.radius * PIXELS, options)
          : Bodies.rectangle(x, y, thing.size[0] * PIXELS, thing.size[1] * PIXELS, options);
      Body.setVelocity(body, { x: (vx * PIXELS) / 60, y: (vy * PIXELS) / 60 });
      Composite.add(engine.world, body);
      return thing.fixed ? [] : [body];
    });
    for (const hinge of scene.hinges ?? []) {
      const { a, b } = endsOf(scene, moving, hinge);
      const [pointA, pointB] = [a.anchor, b.anchor].map(([x, y]) => ({ x: x * PIXELS, y: y * PIXELS }));
      // Only a group keeps joined bodies from colliding, so a doll does not collide with itself.
      b.body.collisionFilter.group = a.body.collisionFilter.group ||= Body.nextGroup(true);
      Composite.add(
        engine.world,
        Constraint.create({ bodyA: a.body, bodyB: b.body, pointA, pointB, length: 0 }),
      );
    }
    return {
      step: () => void Engine.update(engine, 1000 / RATE),
      positions: () => moving.map(({ position }) => [position.x / PIXELS, position.y / PIXELS]),
      free: () => Engine.clear(engine),
    };
  };
}
