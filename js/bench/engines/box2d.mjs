// Box2D v3's SIMD build, on one thread, with the four sub-steps that its manual advises.
import { endsOf, RATE, withWalls } from "../scenes.mjs";

/** @returns {Promise<import("../scenes.mjs").Builder>} */
export async function load() {
  const { default: factory } = await import("box2d3-wasm");
  const b2 = await factory({ pthreadCount: 0 });
  return (scene) => {
    const worldDef = b2.b2DefaultWorldDef();
    worldDef.gravity.Set(0, -scene.gravity);
    worldDef.enableSleep = false;
    const world = b2.b2CreateWorld(worldDef);
    const shapeDef = b2.b2DefaultShapeDef();
    Object.assign(shapeDef.material, scene.surface);
    const bodyDef = b2.b2DefaultBodyDef();
    const circle = new b2.b2Circle();
    circle.center.Set(0, 0);
    const moving = withWalls(scene).flatMap((thing) => {
      bodyDef.type = thing.fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
      bodyDef.position.Set(...thing.position);
      bodyDef.linearVelocity.Set(...(thing.velocity ?? [0, 0]));
      const body = b2.b2CreateBody(world, bodyDef);
      if ("radius" in thing)
        b2.b2CreateCircleShape(body, shapeDef, Object.assign(circle, { radius: thing.radius }));
      else b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeBox(thing.size[0] / 2, thing.size[1] / 2));
      return thing.fixed ? [] : [body];
    });
    for (const hinge of scene.hinges ?? []) {
      const { a, b } = endsOf(scene, moving, hinge);
      const def = b2.b2DefaultRevoluteJointDef();
      Object.assign(def, { enableLimit: true, lowerAngle: -hinge.limit, upperAngle: hinge.limit });
      Object.assign(def.base, { bodyIdA: a.body, bodyIdB: b.body });
      def.base.localFrameA.p.Set(...a.anchor);
      def.base.localFrameB.p.Set(...b.anchor);
      b2.b2CreateRevoluteJoint(world, def);
    }
    return {
      step: () => b2.b2World_Step(world, 1 / RATE, 4),
      positions: () => moving.map((body) => b2.b2Body_GetPosition(body)).map(({ x, y }) => [x, y]),
      free: () => b2.b2DestroyWorld(world),
    };
  };
}
