// The display is the test's own, so that nothing here depends on how fast the machine is.
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";

declare global {
  /** Shows a frame this many seconds after the last, and waits for the stage's answer. */
  function showFrame(seconds: number): Promise<void>;
  /** The same, but the answer is never waited for. */
  function tick(seconds: number): void;
}

function takeOverDisplay(): void {
  let callbacks: FrameRequestCallback[] = [];
  let now = 0;
  let onFrame: () => void;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.Worker = class extends Worker {
    constructor(url: URL, options: WorkerOptions) {
      super(url, options);
      this.addEventListener("message", ({ data }: MessageEvent<{ result?: { picture?: unknown } }>) => {
        if (data.result?.picture && options.name !== "0") setTimeout(onFrame);
      });
    }
  } as typeof Worker;
  window.tick = (seconds) => {
    const due = callbacks;
    callbacks = [];
    now += 1000 * seconds;
    for (const callback of due) callback(now);
  };
  window.showFrame = (seconds) =>
    new Promise((resolve) => {
      onFrame = resolve;
      tick(seconds);
    });
}

test.use({ viewport: { width: 400, height: 300 } });

test.beforeEach(async ({ page, playground }) => {
  await page.addInitScript(takeOverDisplay);
  await page.goto(playground.url);
  await page.evaluate(() => showFrame(0));
});

test("the game runs at one speed at 30, 60 and 144 Hz, and after a hidden tab", async ({
  playground,
  page,
}) => {
  const playSecond = async (rate: number) => {
    const start = await playground.time();
    await page.evaluate(async (rate) => {
      for (let frame = 0; frame < rate; frame++) await showFrame(1 / rate);
    }, rate);
    return (await playground.time()) - start;
  };
  for (const rate of [30, 60, 144]) expect(await playSecond(rate)).toBeCloseTo(1, 1);

  const before = await playground.time();
  await page.evaluate(() => {
    document.dispatchEvent(new Event("visibilitychange"));
    return showFrame(600);
  });
  expect(await playground.time()).toBe(before);
  expect(await playSecond(60)).toBeCloseTo(1, 1);
});

test("a frame that never comes is given up", async ({ playground, page }) => {
  await page.evaluate(async () => {
    // No answer can arrive while this runs.
    for (let frame = 0; frame < 7 * 60; frame++) tick(1 / 60);
    await new Promise((resolve) => setTimeout(resolve));
  });
  await expect(page.locator("#message")).toContainText("one frame took over 6 seconds");
  await expect.poll(() => page.evaluate(() => tick(0.1)).then(playground.time)).toBeGreaterThan(0.1);
});
