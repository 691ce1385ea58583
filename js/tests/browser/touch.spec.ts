import { expect, type Locator } from "@playwright/test";
import { hashOf, middleOf, RED, redBall, test } from "./fixtures.js";

test("one tap is one shot, and a pinch is none", async ({ playground, page }) => {
  await playground.open("#marble");
  const { x, y } = await middleOf(playground.canvas);
  const marble = () => playground.locate(0xffc35c);
  await playground.reach(0.5);
  const before = await marble();
  const pinch = await playground.hold({ x: x - 80, y }, { x: x + 80, y });
  await pinch.move({ x: x - 50, y }, { x: x + 50, y });
  await pinch.lift();
  await expect.poll(async () => (await marble()).x).toBeGreaterThan(before.x + 15);
  await expect(page.locator("#news")).toBeEmpty();

  await playground.tap({ x, y });
  await playground.reach((await playground.time()) + 0.5);
  await expect(page.locator("#news")).toContainText("Shots: 1.");
});

test("two thumbs steer a character", async ({ playground }) => {
  await playground.open(hashOf(redBall("Hero", { drag: 4, mover: { acceleration: 20 } })), /^Hero/);
  const buttons = [playground.button("Right"), playground.button("Up")];
  const thumbs = await playground.hold(...(await Promise.all(buttons.map(middleOf))));
  const middle = await middleOf(playground.canvas);
  await expect.poll(async () => (await playground.locate(RED)).x).toBeGreaterThan(middle.x + 80);
  await expect.poll(async () => (await playground.locate(RED)).y).toBeLessThan(middle.y - 60);
  await thumbs.lift();
  for (const button of buttons) await expect(button).toHaveAttribute("aria-pressed", "false");
});

test("a thumb slides from one button to the next, and a corner of the pad holds two", async ({
  playground,
}) => {
  await playground.open("#hero");
  const [left, right, down] = ["Left", "Right", "Down"].map(playground.button) as [Locator, Locator, Locator];
  const thumb = await playground.hold(await middleOf(left));
  await expect(left).toHaveAttribute("aria-pressed", "true");
  await thumb.move({ x: (await middleOf(right)).x, y: (await middleOf(down)).y });
  await expect(left).toHaveAttribute("aria-pressed", "false");
  for (const button of [right, down]) await expect(button).toHaveAttribute("aria-pressed", "true");
  await playground.photograph("pad");
  await thumb.lift();
  await expect(right).toHaveAttribute("aria-pressed", "false");
});

test("the flippers are at the two edges, and the hint names no keys", async ({ playground, page }) => {
  await playground.open("#pinball");
  const names = ["Left flipper", "Launch", "Right flipper"];
  const places = await Promise.all(names.map((name) => middleOf(playground.button(name))));
  expect(places.map(({ x }) => Math.floor((3 * x) / 375))).toEqual([0, 1, 2]);
  await expect(page.locator("#hint")).toContainText("thumb");
  await playground.photograph("pinball");
});

test("a crane has each of its motors under one thumb", async ({ playground }) => {
  await playground.open("#harbour");
  const names = ["Left", "Right", "Raise", "Lower"];
  const places = await Promise.all(names.map((name) => middleOf(playground.button(name))));
  expect(places.map(({ x }) => Math.floor((2 * x) / 375))).toEqual([0, 0, 1, 1]);
});

test("a swipe over a slider scrolls the panel, and one along it moves it", async ({ playground, page }) => {
  await playground.open();
  await playground.panel("Tune");
  const friction = playground.slider("Friction");
  const before = (await friction.getAttribute("aria-valuetext"))!;
  const swipe = async (dx: number, dy: number) => {
    const { x, y } = await middleOf(friction);
    const finger = await playground.hold({ x: x + 60, y });
    for (let part = 1; part <= 6; part++)
      await finger.move({ x: x + 60 + (dx * part) / 6, y: y + (dy * part) / 6 });
    await playground.reach((await playground.time()) + 0.2); // at rest, so that the panel is not flung
    await finger.lift();
    await playground.reach((await playground.time()) + 0.2);
  };
  await swipe(3, -70);
  expect(await page.locator("#tune").evaluate((panel) => panel.scrollTop)).toBeGreaterThan(20);
  await expect(friction).toHaveAttribute("aria-valuetext", before);
  await swipe(120, 0);
  await expect(friction).toHaveAttribute("aria-valuetext", /^1\.5/);
});
