import { expect } from "@playwright/test";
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
