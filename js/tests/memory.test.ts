import { readFileSync } from "node:fs";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { init, World } from "carom";
import { expect, test, vi } from "vitest";
import { newRoom, newWorld } from "./support.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc") as () => void;

let c: { memory: WebAssembly.Memory; malloc: (bytes: number) => number; free: (block: number) => void };
await init({
  async instantiate(file, imports) {
    const loaded = await WebAssembly.instantiate(readFileSync(`dist/${file}`), imports);
    c = loaded.instance.exports as typeof c;
    return loaded;
  },
});

function fill(world: World, count: number): void {
  for (let index = 0; index < count; index++) {
    world.createBody({ position: [1 + (index % 8), 1 + (index >> 3)], shape: { circle: 0.3 } });
  }
}

test("disposing of a world frees all that was in it", () => {
  const sizes = Array.from({ length: 40 }, () => {
    const world = new World({ gravity: [0, -10] });
    fill(world, 300);
    world.history.limit(1 << 22);
    world.history.record();
    world.checkpoint();
    world.step();
    world.dispose();
    return c.memory.buffer.byteLength;
  });
  expect(sizes.at(-1)).toBe(sizes[2]);
});

test("poses are in the order of the bodies, and outlive a growth of memory", () => {
  const world = newWorld();
  const first = world.createBody({ position: [1, 2], angle: 3 });
  world.createBody({ position: [4, 5], angle: 6 });
  const poses = world.poses();

  const before = c.memory.buffer.byteLength;
  fill(newWorld(), 20_000);
  expect(c.memory.buffer.byteLength).toBeGreaterThan(before);
  expect([...poses]).toEqual([1, 2, 3, 4, 5, 6]);
  first.position = [7, 8];
  expect(world.poses()).toBe(poses);
  expect([...poses]).toEqual([7, 8, 3, 4, 5, 6]);

  first.destroy();
  expect([...world.poses()]).toEqual([4, 5, 6]);
});

function expectNoGarbage(frame: () => void, frames: number): Promise<void> {
  const play = (count: number) => {
    for (let left = count; left > 0; left--) frame();
  };
  const young = () =>
    getHeapSpaceStatistics().find((it) => it.space_name === "new_space")?.space_used_size ?? NaN;
  // Until the JIT has compiled a function, it boxes each number. The least object takes 16 bytes.
  const bytesInEachFrame = () => {
    play(2 * frames);
    collect();
    const before = young();
    play(frames);
    return Math.abs(young() - before) / frames;
  };
  return vi.waitFor(() => expect(bytesInEachFrame()).toBeLessThan(8), { timeout: 20_000, interval: 1 });
}

test("a frame makes no garbage", () => {
  const world = newRoom({ sleep: false });
  fill(world, 16);
  const first = world.bodies[0]!;
  return expectNoGarbage(() => {
    world.advance(0.002);
    if (world.poses().length !== 3 * world.bodies.length) throw new Error("the lists differ");
    if (world.poses(world.movingBodies)[0] !== first.drawn_x) throw new Error("the poses differ");
    if (!(first.x + first.y + first.drawn_y + first.drawn_angle > 0)) throw new Error("a body escaped");
  }, 1000);
});

test("nor does a drawing", async () => {
  const world = newWorld();
  fill(world, 16);
  const drawn = new Float64Array(1);
  const nothing = () => {};
  const context = {
    canvas: { width: 800, height: 600 },
    strokeStyle: "",
    ...{ save: nothing, restore: nothing, setTransform: nothing, beginPath: nothing, stroke: nothing },
    moveTo: nothing,
    lineTo: nothing,
    arc: (_x: number, _y: number, radius: number) => void (drawn[0] = radius),
  };
  const view = { min: [-0.5, 0.25], max: { x: 9.5, y: 120.25 } };
  await expectNoGarbage(() => {
    world.advance(0);
    world.draw(context);
    world.draw(context, view);
  }, 1000);
  expect(drawn[0]).toBeCloseTo(1.5);
});

test("what the game lets go of is freed while the world lasts", async () => {
  const world = newWorld();
  fill(world, 100);
  const forgotten = new WeakRef(world.createBody());
  forgotten.deref()?.destroy();
  for (let count = 0; count < 1000; count++) world.createBody().destroy();
  world.checkpoint().restore();
  const bytes = world.stats().bytes;
  for (let count = 0; count < 20; count++) world.checkpoint();
  const withCheckpoints = world.stats().bytes;

  await vi.waitFor(() => {
    collect();
    expect(world.stats().bytes - bytes).toBeLessThan((withCheckpoints - bytes) / 10);
  });
  await new Promise((resolve) => setTimeout(resolve));
  collect();
  expect(forgotten.deref()).toBeUndefined();
});

test("a destroyed body's data lasts while an event, a checkpoint or the history may name the body", async () => {
  const world = newRoom();
  const make = (data: string, x: number) =>
    void world.createBody({ data, position: [x, 0.5], shape: { circle: 0.5 } });
  const destroyAllAndCollect = async () => {
    world.bodies.forEach((body) => body.destroy());
    for (let count = 0; count < 2000; count++) world.createBody().destroy();
    await new Promise((resolve) => setTimeout(resolve));
    collect();
  };
  const passTime = () => [1, 2, 3].forEach(() => world.step());

  make("in an event", 1);
  passTime();
  await destroyAllAndCollect();
  world.step();
  const ends = world.events().filter((event) => event.kind === "end");
  expect(ends.map(({ a, b }) => (a.data ?? b.data) as unknown)).toEqual(["in an event"]);

  make("in a checkpoint", 3);
  const checkpoint = world.checkpoint();
  await destroyAllAndCollect();
  passTime();
  make("in the history", 5);
  world.history.limit(1 << 22);
  world.history.record();
  await destroyAllAndCollect();
  passTime();
  world.history.record();
  await destroyAllAndCollect();

  world.history.seek(0);
  expect(world.bodies.map((body) => body.data as unknown)).toEqual(["in the history"]);
  checkpoint.restore();
  expect(world.bodies.map((body) => body.data as unknown)).toEqual(["in a checkpoint"]);
});
