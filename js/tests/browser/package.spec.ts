// The tarball from `npm pack`, installed in an empty folder, in each host that the manual names. The manual's
// snippets run there too: a comment after a console.log is what it must print.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { runInNewContext } from "node:vm";
import { expect, type Page } from "@playwright/test";
import type * as Carom from "carom";
import { build, createServer } from "vite";
import { PACKAGE, ROOT } from "../../tools/paths.mjs";
import { serve, test } from "./fixtures.js";

let game = "";
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: game, encoding: "utf8" });
const write = (name: string, text: string) => writeFileSync(`${game}/${name}`, text);
const pageOf = (body: string) => `<!doctype html><link rel="icon" href="data:,"><body>${body}`;

function snippets(language: string, ...pages: string[]): string[] {
  const text = pages.map((page) => readFileSync(`${ROOT}/${page}`, "utf8")).join("\n");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, tag, code]) =>
    tag === language ? [code!] : [],
  );
}

const promised = (code: string) => [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, said]) => said);

async function expectLogs(page: Page, url: string, expected: unknown[]): Promise<void> {
  const logs: string[] = [];
  page.on("console", (message) => message.type() === "log" && logs.push(message.text()));
  await page.goto(url);
  await expect.poll(() => logs).toEqual(expected);
}

test.beforeAll(() => {
  game = mkdtempSync(`${tmpdir()}/carom-game-`);
  write("package.json", '{ "type": "module" }');
  const tarball = run("npm", "pack", PACKAGE, "--silent").trim();
  run("npm", "install", "--offline", "--no-audit", "--silent", `./${tarball}`);
  cpSync("tests/consumer", game, { recursive: true });
});

test.afterAll(() => rmSync(game, { recursive: true }));

test("the manual's snippets and each release's program run in Node, and pass strict type checks", () => {
  const inNode = snippets("js", "README.md", "docs/javascript.md").filter(
    (code) => !code.includes("document"),
  );
  const files = inNode.map((code, index) => {
    write(`snippet${index}.js`, code);
    const printed = run(process.execPath, `snippet${index}.js`).replace(/\p{Cc}\[\d+m/gu, "");
    if (promised(code).length > 0) expect(printed.trimEnd().split("\n")).toEqual(promised(code));
    return `snippet${index}.js`;
  });
  expect(files.length).toBeGreaterThan(5);

  const releases = readdirSync("tests/frozen");
  for (const release of releases) cpSync(`tests/frozen/${release}/program.ts`, `${game}/${release}.ts`);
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
  const settings = { root: game, configFile: false, logLevel: "error" } as const;
  const development = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
  await development.listen();
  const page = await context.newPage();
  await expectLogs(page, development.resolvedUrls!.local[0]!, expected);
  await page.close();
  await development.close();

  await build({ ...settings, base: "./" });
  const site = await serve(`${game}/dist`);
  await expectLogs(await context.newPage(), site.url, expected);
  await site.close();
});

test("it runs with no bundler: in a script tag, a plain worker and the README's page", async ({
  context,
}) => {
  cpSync(`${game}/node_modules/carom/dist`, `${game}/plain`, { recursive: true });
  const site = await serve(`${game}/plain`);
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
  const drawn = snippets("js", "js/README.md", "README.md").filter((code) => code.includes("document"));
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
  const read = (file: string) => readFileSync(`${game}/node_modules/carom/dist/${file}`);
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
