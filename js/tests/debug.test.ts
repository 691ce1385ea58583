// Debug drawing, and warnings.
import type * as Carom from "carom";
import { type DrawContext, init, type View, type World } from "carom";
import { afterEach, expect, test, vi } from "vitest";
import { errorOf, kept, newRoom, newWorld, run } from "./support.js";

await init();
afterEach(() => void vi.restoreAllMocks());

/** The circles that are stroked on a canvas of 200 by 100, as "colour x y radius". */
function circlesOf(world: World, view?: View): string[] {
  const circles: string[] = [];
  let path: string[] = [];
  let depth = 0;
  const context: DrawContext = {
    canvas: { width: 200, height: 100 },
    strokeStyle: "",
    save: () => depth++,
    restore: () => depth--,
    setTransform() {},
    moveTo() {},
    lineTo() {},
    beginPath: () => (path = []),
    arc: (x, y, radius) => path.push([x, y, radius].map(Math.round).join(" ")),
    stroke: () => circles.push(...path.map((it) => `${String(context.strokeStyle)} ${it}`)),
  };
  world.draw(context, view);
  expect(depth).toBe(0);
  return circles;
}

test("with no view, a drawing shows the bounds, or the pixels, or what there first was", () => {
  const room = newRoom();
  room.createBody({ position: [2, 3], shape: { circle: 1 } });
  expect(circlesOf(room)).toEqual(["#f28c28 70 70 10"]);
  room.y_axis = "down";
  expect(circlesOf(room)).toEqual(["#f28c28 70 30 10"]);

  const pixels = newWorld({ units_per_meter: 50, y_axis: "down" });
  pixels.createBody({ type: "static", position: [30, 40], shape: { circle: 8 } });
  expect(circlesOf(pixels)).toEqual(["#3fa34d 30 40 8"]);
  expect(circlesOf(pixels, { min: { x: 10, y: 5 } })).toEqual(["#3fa34d 20 35 8"]);
  expect(circlesOf(pixels, { min: [100, 0] })).toEqual([]);

  const open = newWorld();
  expect(circlesOf(open)).toEqual([]);
  const ball = open.createBody({ position: [500, 500], shape: { circle: 2.5 } });
  expect(circlesOf(open)).toEqual(["#f28c28 100 50 31"]);
  ball.x += 2;
  expect(circlesOf(open)).toEqual(["#f28c28 125 50 31"]);
});

test("a view is fitted to the canvas, and chooses what is drawn", () => {
  const world = newRoom();
  world.createBody({ position: [5, 1], shape: { circle: 1 } });
  run(world, 2);
  expect(circlesOf(world, { min: [4, 0], max: [6, 2] })).toEqual(["#8a93a3 100 50 50", "#f0384a 100 100 3"]);
  expect(circlesOf(world, { max: [10, 2], contacts: false })).toEqual(["#8a93a3 100 50 20"]);
  expect(errorOf(() => circlesOf(world, { min: [1, 1], max: [1, 2] })).field).toBe("max");
  expect(errorOf(() => circlesOf(world, { zoom: 2 } as View)).field).toBe("zoom");
  expect(errorOf(() => world.draw({} as DrawContext)).field).toBe("context");
  expect(world.marks({ min: [4, 0.5], max: [4.5, 2] })).toEqual([
    { role: "asleep", color: 0x8a93a3, from: [5, expect.closeTo(1)], to: [5, expect.closeTo(1)], radius: 1 },
  ]);
});

/** A package that has told of nothing yet, and what it tells. */
async function listen(options?: Carom.InitOptions) {
  vi.resetModules();
  const carom = await import("carom");
  await carom.init(options);
  const told: string[] = [];
  vi.spyOn(console, "warn").mockImplementation((text: string) => told.push(text));
  return { told, open: (settings?: Carom.WorldOptions) => kept(new carom.World(settings)) };
}

test("each mistake is told once, whenever it is made", async () => {
  const { told, open } = await listen();
  for (let level = 0; level < 2; level++) {
    const world = open({ gravity: [0, 980] });
    const crate = world.createBody({ name: "crate", shape: { box: [32, 32] } });
    world.advance(0);
    expect(told[0]).toMatch(/^Carom: most moving bodies are at least 32 m thick; .* units_per_meter/);
    run(world, 1);
    const hinge = world.createJoint({ type: "hinge", b: crate, stiffness: 5 });
    run(world, 1);
    world.createBody({ type: "static" }).angle = 90;
    run(world, 1);
    expect(told.slice(1)).toEqual([
      "Carom: joint 0: stiffness has no effect on a hinge; use spring.frequency",
      "Carom: body 1: angle is 90, which looks like degrees; in radians that is 1.571",
    ]);
    expect(world.warnings().map(({ kind }) => kind)).toEqual(["units", "degrees", "no_effect"]);
    expect(world.warnings()[2]).toMatchObject({ key: "stiffness", count: 1, joint: hinge, body: null });
  }
});

test("the console is spared what a game meant, and all if it asks", async () => {
  const { told, open } = await listen();
  const world = open({ units_per_meter: 1 });
  const planet = world.createBody({ mass: 5, shape: { circle: 100 } });
  world.step();
  planet.type = "static";
  run(world, 1);
  expect(world.warnings()).toMatchObject([{ key: "mass", body: planet }]);
  expect(told).toEqual([]);

  const quiet = await listen({ warnings: false });
  const other = quiet.open();
  other.createBody({ angle: 45 });
  other.step();
  expect([quiet.told.length, other.warnings().length]).toEqual([0, 1]);
});
