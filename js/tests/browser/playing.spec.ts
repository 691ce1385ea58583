// What a player does, on a desktop and on a phone.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { init, World } from "carom";
import { middleOf, type Place, RED, redBall, test } from "./fixtures.js";

const CORAL = 0xff7262;

test("kick the ball, move a slider, and rewind", async ({ playground, page }) => {
  await playground.open();
  await playground.press(playground.button("Pause"));
  await playground.press(playground.button("Reset"));
  await expect.poll(playground.time).toBe(0);
  const start = await playground.locate(CORAL);
  const offset = async () => (await playground.locate(CORAL)).x - start.x;

  // Left alone, it would drift to the right.
  await playground.tap({ x: start.x - 100, y: start.y });
  await playground.button("Step").focus();
  for (let step = 0; step < 12; step++) await page.keyboard.press("Enter");
  await expect.poll(playground.time).toBe(0.2);
  expect(await offset()).toBeLessThan(-50);
  await playground.photograph("kicked");

  const rewind = await playground.hold(await middleOf(playground.button("Rewind")));
  await expect.poll(playground.time).toBe(0);
  await rewind.lift();
  await expect(playground.button("Rewind")).toHaveAttribute("aria-pressed", "false");
  expect(Math.abs(await offset())).toBeLessThan(5);
  await playground.slider("Timeline").press("End");
  await expect.poll(offset).toBeLessThan(-50);

  await playground.panel("Tune");
  const gravity = playground.slider("Gravity");
  await expect(gravity).toHaveAttribute("aria-valuetext", /^1,?200/);
  const track = (await gravity.boundingBox())!;
  await playground.tap({ x: track.x + 1, y: track.y + track.height / 2 });
  await expect(gravity).toHaveAttribute("aria-valuetext", /^0/);
  await playground.press(playground.button("Reset"));
  await expect.poll(playground.time).toBe(0);
  await playground.photograph("tuned");
  await playground.press(playground.button("Tune"));
  const height = async () => (await playground.locate(CORAL)).y;
  await playground.press(playground.button("Pause"));
  await playground.reach(1);
  await playground.press(playground.button("Pause"));
  await expect.poll(height).toBeLessThan((await middleOf(playground.canvas)).y - 50);
  await playground.press(playground.button("Pause"));

  await playground.panel("Inspect");
  await playground.press(page.getByLabel("Plots"));
  await playground.reach((await playground.time()) + 0.3);
  await expect(page.getByLabel("Plots")).toBeChecked();
  await playground.photograph("inspect");
});

/** A pull on the sling, in pixels, that sinks the marble even if it is a pixel off. */
async function winningPull(): Promise<Place> {
  await init({ scenes: true });
  const world = World.load(readFileSync("../scenes/marble.json"));
  const { aim } = (JSON.parse(world.get().stage!) as { pointer: { aim: number } }).pointer;
  for (let step = 0; step < 120; step++) world.step();
  const start = world.checkpoint();
  const wins = (x: number, y: number) => {
    start.restore();
    world.find("marble")!.velocity = [(-x * aim) / 160, (-y * aim) / 160];
    for (let step = 0; step < 240 && world.find("marble")!.position[1] < 667; step++) {
      world.step();
      if (world.events().some((event) => event.kind === "enter" && event.a.name === "hole")) return true;
    }
    return false;
  };
  for (let x = -110; x < 0; x += 2) {
    for (let y = -110; y < 110; y += 2) {
      if ([0, 1, -1].every((off) => wins(x + off, y) && wins(x, y + off))) return { x, y };
    }
  }
  throw new Error("the level cannot be won in one shot");
}

test("win a marble level, and find the progress kept", async ({ playground, page }) => {
  const pull = await winningPull();
  await playground.open();
  await playground.panel("Scenes");
  await playground.press(page.getByRole("link", { name: "Marble", exact: true }));
  await expect(page).toHaveTitle(/^Marble ·/);
  await playground.reach(2);

  const middle = await middleOf(playground.canvas);
  const from = { x: Math.round(middle.x), y: Math.round(middle.y) };
  const sling = await playground.hold(from);
  await sling.move({ x: from.x + pull.x, y: from.y + pull.y });
  await playground.photograph("aiming");
  await sling.lift();
  await expect(page.locator("#news")).toHaveText("You win. Shots: 1.");
  await playground.reach((await playground.time()) + 0.7);
  await playground.photograph("won");

  await playground.panel("Tune");
  await playground.press(playground.button("Continue"));
  await expect(page).toHaveURL(/#marble-2$/);
  await page.goto("about:blank");
  await playground.open("#marble");
  await expect(page).toHaveURL(/#marble-2$/);

  await page.keyboard.press("[");
  await expect(page).toHaveTitle(/^Marble ·/);
  await page.reload();
  await playground.reach(0.3);
  await expect(page).toHaveURL(/#marble$/);
});

test("break a scene and mend it, then open its link elsewhere", async ({ playground, page }) => {
  const markup = '<img src="x" onerror="console.error(1)">';
  const text = redBall(markup);
  await playground.open();
  await playground.type(text.replace('"circle"', '"circel"'));
  const line = text.split("\n").findIndex((it) => it.includes("circle")) + 1;
  await expect(page.locator("#problem")).toHaveText(new RegExp(`^Line ${line}, column \\d+: .*"circle"\\?`));
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("circel");
  await expect(page).toHaveTitle(/^Bouncing ball/);
  await playground.reach((await playground.time()) + 0.1);
  await playground.photograph("broken");

  await playground.type(text);
  await expect(page).toHaveTitle(`${markup} · Carom playground`);
  await expect(page.locator("#problem")).toBeEmpty();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);

  await playground.press(playground.button("Copy link"));
  const link = await page.getByLabel("Link to this scene").inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page).toHaveTitle(`${markup} · Carom playground`);
  await expect
    .poll(async () => (await playground.locate(RED)).x)
    .toBeCloseTo((await middleOf(playground.canvas)).x, -1);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  await playground.photograph("shared");
});

test("the canvas has a pixel for each of the screen's, and nothing overflows", async ({
  playground,
  page,
}) => {
  await playground.open("#rocket");
  const misfit = () =>
    playground.canvas.evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas.getBoundingClientRect();
      const beyond = [...document.querySelectorAll("button")].filter(
        (it) => it.getBoundingClientRect().right > innerWidth,
      );
      const off =
        Math.abs(canvas.width - width * devicePixelRatio) +
        Math.abs(canvas.height - height * devicePixelRatio);
      return off + beyond.length;
    });
  await expect.poll(misfit).toBeLessThan(1);
  await playground.photograph("rocket");
  await playground.panel("Scenes");
  await expect(page.locator("#scenes canvas").last()).toHaveAttribute("width", "320");
  await expect.poll(misfit).toBeLessThan(1);
  await playground.photograph("gallery");
});

test("a switch goes with the link, and the keys aim after a click on a preset", async ({
  playground,
  page,
}) => {
  await playground.open("#asteroids");
  await playground.panel("Tune");
  const wrap = page.getByRole("checkbox", { name: "Wrap round" });
  await playground.press(wrap);
  await expect(page).toHaveURL(/#asteroids\?Wrap\+round=1$/);
  await page.reload();
  await playground.panel("Tune");
  await expect(wrap).toBeChecked();

  await playground.open("#billiards?Drag=0.3", /^Billiards/);
  await expect(playground.slider("Drag")).toHaveAttribute("aria-valuetext", /^0\.30/);
  await playground.press(playground.button("Fast cloth"));
  await expect(playground.canvas).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Space");
  await expect(page.locator("#news")).toContainText("Shots: 1.");
});
