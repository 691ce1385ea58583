import { init } from "carom";
import { expect, test } from "vitest";
import { newWorld, run } from "./support.js";

await init({ scenes: true });

test("a stone slides to a stop", () => {
  const world = newWorld();
  const stone = world.createBody({ velocity: [2, 0], ground_friction: 1, shape: { circle: 0.2 } });
  run(world, 3);
  expect(stone.position[0]).toBeCloseTo(2, 9);
});

test("a crate floats by its density", () => {
  const world = newWorld({ gravity: [0, -10] });
  world.createBody({
    type: "static",
    position: [0, -5],
    shape: { box: [40, 10], zone: { density: 2, drag: 6 } },
  });
  const crate = world.createBody({ position: [0, 1], shape: { box: [3, 0.5] } });
  run(world, 8);
  expect(crate.position[1]).toBeCloseTo(0, 2);
});

test("a moon keeps its distance", () => {
  const world = newWorld();
  world.createField({ type: "gravity", strength: 100 });
  const moon = world.createBody({ position: [4, 0], velocity: [0, 5], shape: { circle: 0.2 } });
  run(world, 3);
  expect(Math.hypot(...moon.position)).toBeCloseTo(4, 4);
});

test("explosions go off at once, or at their time", () => {
  const world = newWorld();
  const crate = world.createBody({ position: [2, 0], mass: 1, shape: { box: [1, 1] } });
  world.explode({ radius: 1e6, impulse: 3 });
  expect(crate.velocity[0]).toBeCloseTo(3, 4);
  world.schedule({ at: 0.5, explode: { radius: 1e6, impulse: -3 } });
  expect(world.explosions).toMatchObject([{ at: 0.5, body: null, explode: { impulse: -3 } }]);
  expect(world.actions).toEqual([]);
  run(world, 1);
  expect(crate.velocity[0]).toBeCloseTo(0, 4);
});

test("what leaves bounds that wrap comes in opposite", () => {
  const world = newWorld({ bounds: { max: [8, 6], wrap: ["x"] } });
  const ball = world.createBody({ position: [7, 3], velocity: [3, 0], shape: { circle: 0.2 } });
  run(world, 1);
  expect(ball.position[0]).toBeCloseTo(2, 9);
  expect(world.bounds?.wrap).toEqual(["x"]);
});
