// The tarball from `npm pack`, installed in an empty folder, in each host that the manual names. The manual's
// snippets run there too: a comment after a console.log is what it must print.
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename } from "node:path";
import { runInNewContext } from "node:vm";
import { expect } from "@playwright/test";
import type * as Carom from "carom";
import { build, createServer } from "vite";
import { PACKAGE } from "../../tools/paths.mjs";
import { serve, test } from "./fixtures.js";
import { expectLogs, installedGame, pageOf, promised, snippets } from "./installed.js";

const game = installedGame();
const { run, write } = game;

test("the manual's snippets and each release's program run in Node, and pass strict type checks", () => {
  const inNode = snippets("js", "README.md", "docs/javascript.md").filter(
    (code) => !/document|WXWebAssembly/.test(code),
  );
  const files = inNode.map((code, index) => {
    write(`snippet${index}.js`, code);
    const printed = run(process.execPath, `snippet${index}.js`).replace(/\p{Cc}\[\d+m/gu, "");
    if (promised(code).length > 0) expect(printed.trimEnd().split("\n")).toEqual(promised(code));
    return `snippet${index}.js`;
  });
  expect(files.length).toBeGreaterThan(5);

  const releases = readdirSync("tests/frozen");
  for (const release of releases)
    cpSync(`tests/frozen/${release}/program.ts`, `${game.folder}/${release}.ts`);
  const strict = [
    "--strict",
    "--checkJs",
    "--allowJs",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--outDir",
    "out",
  ];
  const nodeTypes = ["--typeRoots", `${PACKAGE}/node_modules/@types`, "--types", "node"];
  run(
    `${PACKAGE}/node_modules/.bin/tsc`,
    ...strict,
    ...nodeTypes,
    ...files,
    ...releases.map((it) => `${it}.ts`),
  );
  for (const release of releases) expect(run(process.execPath, `out/${release}.js`)).toBe("ok\n");
});

test("it runs in a worker of Node's", () => {
  write("thread.js", 'import { drop } from "./drop.js"; console.log(await drop());');
  expect(run(process.execPath, "-e", 'new worker_threads.Worker("./thread.js")')).toBe("-5.000\n");
});

test("it runs in a Vite page and its worker, in development and built", async ({ context }) => {
  write("index.html", pageOf('<script type="module" src="./main.js"></script>'));
  const expected = ["page -5.000", "worker -5.000"];
  const settings = { root: game.folder, configFile: false, logLevel: "error" } as const;
  const development = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
  await development.listen();
  const page = await context.newPage();
  await expectLogs(page, development.resolvedUrls!.local[0]!, expected);
  await page.close();
  await development.close();

  await build({ ...settings, base: "./" });
  const site = await serve(`${game.folder}/dist`);
  await expectLogs(await context.newPage(), site.url, expected);
  await site.close();
});

test("it runs with no bundler: in a script tag, a plain worker and the README's page", async ({
  context,
}) => {
  cpSync(`${game.folder}/node_modules/carom/dist`, `${game.folder}/plain`, { recursive: true });
  const site = await serve(`${game.folder}/plain`);
  const [html = ""] = snippets("html", "docs/javascript.md");
  write("plain/tag.html", pageOf(html));
  await expectLogs(await context.newPage(), `${site.url}tag.html`, promised(html));

  write("plain/worker.js", 'importScripts("carom.umd.js"); Carom.init().then((it) => postMessage(it.simd));');
  write(
    "plain/worker.html",
    pageOf('<script>new Worker("worker.js").onmessage = (it) => console.log(it.data)</script>'),
  );
  await expectLogs(await context.newPage(), `${site.url}worker.html`, ["true"]);

  const imports = '<script type="importmap">{ "imports": { "carom": "./carom.js" } }</script>';
  const drawn = snippets("js", "js/README.md", "README.md", "docs/debugging.md").filter((code) =>
    code.includes("document"),
  );
  expect(drawn.length).toBeGreaterThan(0);
  for (const code of drawn) {
    write("plain/ball.html", pageOf(`${imports}<script type="module">${code}</script>`));
    const page = await context.newPage();
    await page.goto(`${site.url}ball.html`);
    const picture = () => page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const seen = new Set<string>();
    await expect.poll(async () => seen.add(await picture()).size, { intervals: [20] }).toBeGreaterThan(3);
    await page.close();
  }
  await site.close();
});

test("it runs on a bare host that loads WebAssembly in its own way", async () => {
  const read = (file: string) => readFileSync(`${game.folder}/node_modules/carom/dist/${file}`);
  const module = { exports: {} as typeof Carom };
  runInNewContext(`delete globalThis.WebAssembly; ${read("carom.umd.js").toString()}`, { module });
  const { init, World } = module.exports;
  const info = await init({
    scenes: true,
    instantiate: (file, imports) => WebAssembly.instantiate(read(file), imports),
  });
  expect(info.simd).toBe(false);
  const world = World.load('{ "carom": 1, "bodies": [{ "name": "弹珠", "velocity": [60, 0] }] }');
  world.step();
  expect(world.find("弹珠")?.position[0]).toBeCloseTo(1);
});

test("the manual's loader for mini-games takes SIMD where it runs, and else the plain build", async () => {
  const read = (file: string) => readFileSync(`${game.folder}/node_modules/carom/dist/${file}`);
  const loader = snippets("js", "docs/javascript.md").find((code) => code.includes("WXWebAssembly"));
  for (const hasSimd of [true, false]) {
    const instantiate = async (path: string, imports: WebAssembly.Imports) => {
      if (path.includes("simd") && !hasSimd) throw new Error("invalid opcode");
      return WebAssembly.instantiate(read(basename(path)), imports);
    };
    const module = { exports: {} };
    runInNewContext(`delete globalThis.WebAssembly; ${read("carom.umd.js").toString()}`, { module });
    const logged = await new Promise((log) => {
      runInNewContext(loader!, {
        require: () => module.exports,
        WXWebAssembly: { instantiate },
        console: { log },
      });
    });
    expect(logged).toBe(hasSimd);
  }
});

test("it can be required: in Node with and without require(esm), and in Jest's default mode", () => {
  cpSync(`${game.folder}/required.cjs`, `${game.folder}/jest/required.cjs`);
  for (const entry of ["carom", "carom/inline", "carom/carom.umd.js"]) {
    const script = `require("./required.cjs")(require("${entry}")).then(console.log)`;
    for (const flag of ["--experimental-require-module", "--no-experimental-require-module"]) {
      expect(run(process.execPath, flag, "--no-warnings", "-e", script)).toBe("-5.000\n");
    }
  }
  const isOneCopy = 'import("carom").then((it) => console.log(it.World === require("carom").World))';
  expect(run(process.execPath, "--no-warnings", "-e", isOneCopy)).toContain("true");

  write("jest/package.json", "{}");
  write(
    "jest/drop.test.js",
    'test("drops", () => expect(require("./required.cjs")(require("carom"))).resolves.toBe("-5.000"));',
  );
  const report = run(
    `${PACKAGE}/node_modules/.bin/jest`,
    "--config",
    "jest/package.json",
    "--json",
    "--no-cache",
  );
  expect(JSON.parse(report)).toMatchObject({ numPassedTests: 1, success: true });
});

test("esbuild's default output finds the files beside it, and says what to do without them", async ({
  browser,
}) => {
  write(
    "bundled.js",
    'import { drop } from "./drop.js"; drop().then(console.log, (it) => console.log(it.message));',
  );
  const bundle = (outfile: string, ...flags: string[]) =>
    run(
      `${PACKAGE}/node_modules/.bin/esbuild`,
      "bundled.js",
      "--bundle",
      "--log-level=error",
      `--outfile=${outfile}`,
      ...flags,
    );
  bundle("esbuild/scripts/page.js");
  bundle("esbuild/scripts/server.cjs", "--platform=node");
  write("esbuild/index.html", pageOf('<script src="scripts/page.js"></script>'));
  const site = await serve(`${game.folder}/esbuild`);
  const page = await browser.newPage(); // a missing file is an error on the console
  const advice = /scripts\/carom-simd.wasm is not .*; copy it from carom\/dist.*"carom\/inline"/;
  await expectLogs(page, site.url, [expect.stringMatching(advice)]);
  expect(run(process.execPath, "esbuild/scripts/server.cjs")).toMatch(advice);

  cpSync(
    `${game.folder}/node_modules/carom/dist/carom-simd.wasm`,
    `${game.folder}/esbuild/scripts/carom-simd.wasm`,
  );
  await expectLogs(page, site.url, ["-5.000"]);
  expect(run(process.execPath, "esbuild/scripts/server.cjs")).toBe("-5.000\n");
  await page.close();
  await site.close();
});

test("the inline entry runs from file://, bundled or in a script tag, and brings no other file", async ({
  context,
}) => {
  write(
    "single/main.js",
    'import * as carom from "carom/inline"; import drop from "../required.cjs"; drop(carom).then(console.log);',
  );
  const script = run(`${PACKAGE}/node_modules/.bin/esbuild`, "single/main.js", "--bundle");
  write("single/bundled.html", pageOf(`<script>${script}</script>`));
  await expectLogs(await context.newPage(), `file://${game.folder}/single/bundled.html`, ["-5.000"]);
  expect(script).not.toContain("import.meta");

  cpSync(`${game.folder}/node_modules/carom/dist/carom-inline.umd.js`, `${game.folder}/single/carom.js`);
  const plain = "Carom.init({ simd: false }).then((it) => console.log(it.simd, it.scenes))";
  write("single/tag.html", pageOf(`<script src="carom.js"></script><script>${plain}</script>`));
  await expectLogs(await context.newPage(), `file://${game.folder}/single/tag.html`, ["false true"]);
});

test("publint and arethetypeswrong find nothing", () => {
  expect(run(`${PACKAGE}/node_modules/.bin/publint`, game.tarball, "--strict")).toContain("All good");
  const scripts = [".", "./inline", "./carom.umd.js"];
  run(`${PACKAGE}/node_modules/.bin/attw`, game.tarball, "--profile", "node16", "--entrypoints", ...scripts);
});

test("the example game is built, and played", async ({ page }) => {
  const root = `${game.folder}/breakout`;
  cpSync("example", root, { recursive: true });
  symlinkSync(`${PACKAGE}/node_modules/pixi.js`, `${game.folder}/node_modules/pixi.js`);
  await build({ root, base: "./", configFile: false, logLevel: "error" });
  const site = await serve(`${root}/dist`);
  await page.goto(site.url);
  const [status, canvas] = [page.getByRole("status"), page.locator("canvas")];
  await expect(status).toHaveText("Score 0 · Lives 3 · Click to serve");

  // Served from the middle, the ball breaks the bricks above it, and comes back down to the paddle each time.
  await canvas.click({ position: { x: 320, y: 300 } });
  await expect(status).toContainText(/Score [2-9] · Lives 3/);
  await page.screenshot({ path: test.info().outputPath("breakout.png") });
  await canvas.hover({ position: { x: 5, y: 300 } });
  await expect(status).toContainText("Lives 2 · Click to serve");
  await site.close();
});
