// Rapier's SIMD build, with its default solver settings.
import { RATE, withWalls } from "../scenes.mjs";

/** @returns {Promise<import("../scenes.mjs").Builder>} */
export async function load() {
  const { default: rapier } = await import("@dimforge/rapier2d-simd-compat");
  const { ColliderDesc, RigidBodyDesc, World } = rapier;
  await rapier.init();
  return (scene) => {
    const world = new World({ x: 0, y: -scene.gravity });
    world.timestep = 1 / RATE;
    const moving = withWalls(scene).flatMap((thing) => {
      const description = (thing.fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic())
        .setTranslation(...thing.position)
        .setLinvel(...(thing.velocity ?? [0, 0]))
        .setCanSleep(false);
      const body = world.createRigidBody(description);
      const outline =
        "radius" in thing
          ? ColliderDesc.ball(thing.radius)
          : ColliderDesc.cuboid(thing.size[0] / 2, thing.size[1] / 2);
      world.createCollider(
        outline.setRestitution(scene.surface.restitution).setFriction(scene.surface.friction),
        body,
      );
      return thing.fixed ? [] : [body];
    });
    return {
      step: () => world.step(),
      positions: () => moving.map((body) => [body.translation().x, body.translation().y]),
      free: () => world.free(),
    };
  };
}
