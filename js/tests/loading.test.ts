import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { InitOptions } from "carom";
import { afterEach, expect, test, vi } from "vitest";

const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };

async function freshPackage() {
  vi.resetModules();
  const asked: string[] = [];
  const instantiate: InitOptions["instantiate"] = (file, imports) => {
    asked.push(file);
    return WebAssembly.instantiate(new WebAssembly.Module(readFileSync(`dist/${file}`)), imports);
  };
  return { ...(await import("carom")), asked, instantiate };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test.each(["simd", "plain"])("the %s engine and the wrapper are at most 150 KB, gzipped", (build) => {
  const gzipped = (file: string) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length;
  expect(gzipped(`carom-${build}.wasm`) + gzipped("carom.js")).toBeLessThanOrEqual(150_000);
});

test("the public classes keep their names", async () => {
  const { init, World, Body, Shape, Joint, Field, CaromError } = await freshPackage();
  await init();
  const world = new World();
  const classes = [World, Body, Shape, Joint, Field, CaromError, world.checkpoint().constructor];
  expect(classes.map((it) => it.name).join()).toBe("World,Body,Shape,Joint,Field,CaromError,Checkpoint");
});

test("what the smaller build lacks is refused, with the way to get it", async () => {
  const { init, World } = await freshPackage();
  await init();
  const world = new World();
  const advice = "tile support is not loaded; await init({ scenes: true })";
  const tiles = { size: [1, 1], rows: ["#"] } as const;
  expect(() => world.createBody({ type: "static", shape: { tiles } })).toThrow(advice);
  expect(world.bodies).toEqual([]);
  const box = world.createBody().createShape({ box: [1, 1] });
  for (const use of [() => box.cell(0, 0), () => box.setCell(0, 0, 1), () => box.legend()]) {
    expect(use).toThrow(advice);
  }
  expect(() => new World({ bounds: { max: [8, 6], wrap: ["x"] } })).toThrow(advice.replace("tile", "wrap"));
  const sea = { box: [9, 9], zone: { density: 2 } } as const;
  expect(() => world.createBody({ type: "static", shape: sea })).toThrow(advice.replace("tile", "liquid"));
});

test("init loads only what is missing, and earlier worlds run on", async () => {
  const { init, World, asked, instantiate } = await freshPackage();
  const [info] = await Promise.all([init({ instantiate }), init({ instantiate })]);
  expect(info).toEqual({ version, simd: true, scenes: false });
  const early = new World({ gravity: [0, 2] });
  await init({ scenes: true, instantiate });
  expect(await init({ instantiate })).toMatchObject({ scenes: true });
  expect(asked).toEqual(["carom-simd.wasm", "carom-scenes-simd.wasm"]);
  early.step();
  expect(early.stats()).toMatchObject({ step: 1, simd_width: 4 });
});

test("a host with no SIMD gets the plain build", async () => {
  const { init, World } = await freshPackage();
  vi.spyOn(WebAssembly, "validate").mockReturnValue(false);
  expect(await init()).toMatchObject({ simd: false });
  expect(new World().stats().simd_width).toBe(1);
});

test("a load that failed can be tried again", async () => {
  const { init } = await freshPackage();
  await expect(init({ instantiate: () => Promise.reject(new Error("offline")) })).rejects.toThrow("offline");
  expect(await init()).toMatchObject({ simd: true });
});

test("a build of another release is refused", async () => {
  const { init } = await freshPackage();
  const instantiate: InitOptions["instantiate"] = (file, imports) => {
    const bytes = readFileSync(`dist/${file}`);
    bytes.write("0.9.9", bytes.lastIndexOf(version));
    return WebAssembly.instantiate(bytes, imports);
  };
  await expect(init({ instantiate })).rejects.toThrow(`is of Carom 0.9.9; use that of ${version}`);
});

test("the builds with and without scenes give the same messages and the same bits", async () => {
  const { init, World } = await freshPackage();
  const sizes = [
    0,
    5e-324,
    9.9e-5,
    1e-4,
    0.1 + 0.2,
    123,
    1e17 - 16,
    1e17,
    1e21,
    Number.MAX_VALUE,
    Infinity,
    NaN,
  ];
  const results = () => {
    const world = new World();
    const messages = sizes.map((size) => {
      try {
        return world.set({ gravity: [-size, 1e13 + size] });
      } catch (error) {
        return String(error);
      }
    });
    expect(messages).toContainEqual(expect.stringContaining("(-0.30000000000000004, "));
    world.set({ gravity: [0, -10], bounds: { max: [9, 9] } });
    const bar = world.createBody({ position: [4, 2], angle: -987654321987.6, shape: { box: [2, 1] } });
    const bob = world.createBody({ position: [5, 5], shape: { circle: 0.5 }, material: "superball" });
    world.createJoint({ type: "rope", a: bar, b: bob });
    const crates = Array.from({ length: 24 }, (_, index) =>
      world.createBody({
        position: [0.5 + index / 3, 6 + (index % 3)],
        velocity: [index * 3, 0],
        shape: index % 2 ? { box: [0.3, 0.4] } : { circle: 0.15, sensor: index % 8 === 0 },
      }),
    );
    const seen = crates.map((crate) => {
      for (let step = 0; step < 10; step++) world.step();
      if (crate.x < 4) crate.destroy();
      else crate.scale(1.5);
      return [world.events().length, world.cast({ from: [0.1, 0.2], to: [8, 1] })?.point];
    });
    return [messages, seen, world.marks(), world.hash()];
  };
  await init();
  const without = results();
  await init({ scenes: true });
  expect(without).toEqual(results());
});

test("a host needs no text codecs", async () => {
  const { init, World } = await freshPackage();
  await init({ scenes: true });
  vi.stubGlobal("TextEncoder", undefined);
  vi.stubGlobal("TextDecoder", undefined);
  const name = "100% 球\n🎱";
  const world = new World();
  world.createBody({ name });
  expect(World.load(world.toScene()).bodies[0]?.name).toBe(name);
});
