import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { InitOptions } from "carom";
import { afterEach, expect, test, vi } from "vitest";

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

test.each(["simd", "plain"])("the %s engine and the wrapper are at most 100 KB, gzipped", (build) => {
  const gzipped = (file: string) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length;
  expect(gzipped(`carom-${build}.wasm`) + gzipped("carom.js")).toBeLessThanOrEqual(100_000);
});

test("init loads only what is missing, and earlier worlds run on", async () => {
  const { init, World, asked, instantiate } = await freshPackage();
  const [info] = await Promise.all([init({ instantiate }), init({ instantiate })]);
  const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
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
