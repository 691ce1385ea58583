import { type BodyOptions, init, type JointOptions, World, type WorldOptions } from "carom";
import { expect, test } from "vitest";
import { errorOf, kept, newWorld, run } from "./support.js";

await init({ scenes: true });

const settings = {
  gravity: [0, -10],
  rate: 90,
  bounds: { min: [-9, 0], max: [9, 20], material: "wood", max_x: { material: { restitution: 1 } } },
} satisfies WorldOptions;

const bodies = [
  { name: "ball", position: [0, 5], velocity: [9, 0], shape: { circle: 0.5 }, material: "superball" },
  {
    name: "hammer",
    position: [-4, 6],
    angle: 0.4,
    material: "wood",
    shapes: [
      { box: [0.2, 2], material: { friction: 0.1 } },
      { box: [1, 0.4], offset: [0, 1], material: { base: "steel", density: 3 } },
    ],
  },
  { name: "wind", type: "static", shape: { circle: 4, zone: { acceleration: [3, 0] } } },
  {
    name: "hero",
    position: [6, 1],
    drag: 4,
    shape: { box: [1, 2] },
    mover: { acceleration: 9, move: [-1, 0] },
  },
  { name: "rocket", position: [7, 9], angle: 1, shape: { circle: 0.3 }, thruster: { force: [0, 2] } },
] satisfies BodyOptions[];

const joints = [
  { type: "hinge", b: "hammer", pivot: [-4, 8], limits: { lower: -1, upper: 1 } },
  { type: "spring", a: "hammer", b: "rocket", anchor_a: [0, 1], stiffness: 0.5 },
  { type: "slider", b: "hero", anchor_a: [6, 1], limits: { on: false, upper: 2 } },
] satisfies JointOptions[];

const scene = JSON.stringify({ carom: 1, world: settings, bodies, joints });

test("options mean just what the same words do in a scene", () => {
  const built = newWorld(settings);
  for (const body of bodies) built.createBody(body);
  for (const joint of joints) built.createJoint(joint);
  const loaded = kept(World.load(scene));
  expect(built.toScene()).toBe(loaded.toScene());
  run(built, 3);
  run(loaded, 3);
  expect(built.hash()).toBe(loaded.hash());
});

test("a saved world goes on with the same bits, from any kind of bytes", () => {
  const world = kept(World.load(scene));
  run(world, 1);
  const saved = world.save();
  run(world, 1);
  const padded = new Uint8Array([0, ...saved, 0]);
  for (const bytes of [saved, saved.buffer, Buffer.from(saved), padded.subarray(1, -1)]) {
    const resumed = kept(World.load(bytes));
    run(resumed, 1);
    expect(resumed.hash()).toBe(world.hash());
  }
  expect(errorOf(() => World.load(saved.subarray(0, -9))).code).toBe("format");
});

test("a mistake has its line, its column and its cure", () => {
  const error = errorOf(() => World.load('{ "carom": 1,\n  "world": { "gravty": [0, 1] } }'));
  expect(error).toMatchObject({ code: "format", line: 2, column: 14 });
  expect(error.message).toContain('did you mean "gravity"?');
});

test.each([{ carom: 1 }, null, undefined, 12, [1, 2]])("%j is no source", (source) => {
  expect(errorOf(() => World.load(source as never)).field).toBe("source");
});
