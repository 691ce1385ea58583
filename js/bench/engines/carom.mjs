import { init, World } from "carom";
import { RATE } from "../scenes.mjs";

/** @returns {Promise<import("../scenes.mjs").Builder>} */
export async function load() {
  await init();
  return ({ gravity, surface, room, things, hinges = [] }) => {
    const bounds = room && { max: room, material: surface };
    const world = new World({ gravity: [0, -gravity], rate: RATE, sleep: false, bounds });
    const moving = things.flatMap((thing) => {
      const { position, velocity, fixed } = thing;
      const shape = "radius" in thing ? { circle: thing.radius } : { box: thing.size };
      const body = world.createBody({
        type: fixed ? "static" : "dynamic",
        position,
        velocity,
        shape,
        material: surface,
      });
      return fixed ? [] : [body];
    });
    for (const { a, b, pivot, limit } of hinges) {
      world.createJoint({
        type: "hinge",
        a: moving[a],
        b: moving[b],
        pivot,
        limits: { lower: -limit, upper: limit },
      });
    }
    return {
      step: () => world.step(),
      positions: () => moving.map((body) => [...body.position]),
      free: () => world.dispose(),
    };
  };
}
