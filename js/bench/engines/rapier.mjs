// Rapier's SIMD build, with its default solver settings.
import { endsOf, RATE, withWalls } from "../scenes.mjs";

/** @returns {Promise<import("../scenes.mjs").Builder>} */
export async function load() {
  const { default: rapier } = await import("@dimforge/rapier2d-simd-compat");
  const { ColliderDesc, JointData, RevoluteImpulseJoint, RigidBodyDesc, Vector2, World } = rapier;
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
    for (const hinge of scene.hinges ?? []) {
      const { a, b } = endsOf(scene, moving, hinge);
      const data = JointData.revolute(new Vector2(...a.anchor), new Vector2(...b.anchor));
      const joint = world.createImpulseJoint(data, a.body, b.body, true);
      joint.setContactsEnabled(false);
      if (joint instanceof RevoluteImpulseJoint) joint.setLimits(-hinge.limit, hinge.limit);
    }
    return {
      step: () => world.step(),
      positions: () => moving.map((body) => [body.translation().x, body.translation().y]),
      free: () => world.free(),
    };
  };
}
