// What a page adds to the playground, and what can go wrong in one.
import { expect } from "@playwright/test";
import { init, World } from "carom";
import { hashOf, middleOf, RED, redBall, test } from "./fixtures.js";

// A small window is quicker to paint, and starts with no gallery.
test.use({ viewport: { width: 480, height: 560 } });

test("the keyboard works the controls and a character, and so does a gamepad", async ({
  playground,
  page,
}) => {
  await playground.open(hashOf(redBall("Hero", { drag: 4, mover: { acceleration: 20 } })));
  const middle = await middleOf(playground.canvas);
  const offset = async () => (await playground.locate(RED)).x - middle.x;
  await page.keyboard.down("d");
  await expect.poll(offset).toBeGreaterThan(50);
  await page.keyboard.up("d");

  await playground.canvas.focus();
  await page.keyboard.press("Tab");
  await expect(playground.button("Left")).toBeFocused();
  await page.keyboard.down("Space");
  await expect.poll(offset).toBeLessThan(-50);
  await page.keyboard.up("Space");

  await page.evaluate(() => {
    const pad = (mapping: string, x: number) =>
      ({ connected: true, mapping, axes: [x, 0], buttons: [] }) as unknown as Gamepad;
    navigator.getGamepads = () => [pad("", -1), pad("standard", 1)];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await expect.poll(offset).toBeGreaterThan(50);

  await playground.button("Tune").press("Enter");
  const before = await playground.slider("Drag").getAttribute("aria-valuetext");
  await playground.slider("Drag").press("ArrowRight");
  await expect(playground.slider("Drag")).not.toHaveAttribute("aria-valuetext", before ?? "");
  await page.keyboard.press("p");
  await expect(playground.button("Pause")).toHaveAttribute("aria-pressed", "true");
});

test("a held bracket turns one page, wherever the layout has it", async ({ playground, page }) => {
  await playground.open("#asteroids");
  const session = await page.context().newCDPSession(page);
  for (const autoRepeat of [false, true, true])
    await session.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "ъ",
      code: "BracketRight",
      autoRepeat,
    });
  await expect(page).toHaveURL(/#bouncing-ball$/);
});

for (const storage of ["working", "full", "blocked"]) {
  test(`presets, with storage that is ${storage}`, async ({ playground, page }) => {
    await page.addInitScript((storage) => {
      const refuse = () => {
        throw new DOMException(storage);
      };
      if (storage === "full") Storage.prototype.setItem = refuse;
      if (storage === "blocked") Object.defineProperty(window, "localStorage", { get: refuse });
    }, storage);
    const name = "<b>Moon</b>";
    await playground.open();
    await playground.panel("Tune");
    await playground.slider("Gravity").press("Home");
    await page.getByLabel("Preset name").fill(name);
    await playground.button("Save preset").click();
    await expect(playground.button(name)).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("alert")).toBeHidden();
    await expect(page.locator("#news")).toContainText(storage === "working" ? "Saved" : "cannot be stored");
    if (storage !== "working") return;

    await page.reload();
    await playground.panel("Tune");
    await playground.button(name).click();
    await expect(playground.slider("Gravity")).toHaveValue("0");
    await playground.photograph("presets");
    page.once("dialog", (dialog) => void dialog.accept());
    await playground.button(`Remove ${name}`).click();
    await expect(playground.button(name)).toBeHidden();
  });
}

test("files are opened, dropped and downloaded, and Back returns to an edit", async ({
  playground,
  page,
}) => {
  await init({ scenes: true });
  await playground.open();
  await playground.panel("Edit");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), playground.button("Open…").click()]);
  await chooser.setFiles({
    name: "a.world",
    mimeType: "",
    buffer: Buffer.from(World.load(redBall("Saved")).save()),
  });
  await expect(page).toHaveTitle(/^Saved/);
  await expect(playground.editor).toContainText('"ball"');

  await playground.type(redBall("Edited"));
  expect(await playground.download("Download")).toEqual(["a.json", redBall("Edited")]);

  await playground.drop("b.json", redBall("Dropped"));
  await expect(page).toHaveTitle(/^Dropped/);
  await playground.panel("Tune");
  await playground.slider("Drag").press("End");
  const [name, text = ""] = await playground.download("Save as scene");
  expect(name).toBe("b-tuned.json");
  expect(World.load(text).find("ball")?.get().drag).toBeGreaterThan(0);

  await page.goBack();
  await expect(page).toHaveTitle(/^Edited/);
});

test("levels that are opened together follow each other, even after an edit", async ({
  playground,
  page,
}) => {
  const level = (title: string, game?: object) => {
    const ball = { name: "ball", shape: { circle: 1 } };
    const hole = { name: "hole", type: "static", shape: { circle: 1, sensor: true } };
    return JSON.stringify({ carom: 1, bodies: [ball, hole], stage: { title, game } });
  };
  const rules = [{ when: "touch", for: "ball", with: "hole", outcome: "win" }];
  const game = { name: "mine", level: 1, levels: 2, next: "b", rules };
  const file = (name: string, text: string) => ({ name, mimeType: "", buffer: Buffer.from(text) });
  await playground.open();
  await page.locator("#files").setInputFiles([file("b.json", level("Two")), file("a.json", level("One"))]);
  await expect(page).toHaveTitle(/^One/);
  await playground.type(level("Edited", game));
  await expect(page.locator("#news")).toContainText("You win.");
  await playground.panel("Tune");
  await playground.button("Continue").click();
  await expect(page).toHaveTitle(/^Two/);
});

test("a bad link or file gets a message, and the page goes on", async ({ playground, page }) => {
  const alert = page.getByRole("alert");
  await playground.open("#%3Cb%3Enowhere");
  await expect(alert).toHaveText('There is no scene called "<b>nowhere".');
  await playground.open(hashOf(redBall("Cut")).slice(0, -20));
  await expect(alert).toContainText("damaged");
  await playground.open(hashOf(" ".repeat(40e6)));
  await expect(alert).toContainText("The scene in this link is too large");
  await page.locator("#files").setInputFiles({ name: "big.json", mimeType: "", buffer: Buffer.alloc(5e6) });
  await expect(alert).toContainText("big.json is too large");
  await playground.open(hashOf('{ "carom": 1,\n"bodies": 7 }'));
  await expect(page.locator("#problem")).toContainText("Line 2");
  await playground.reach((await playground.time()) + 0.1);
});

test("a scene that is too heavy is stopped, and the one before it comes back", async ({
  playground,
  page,
}) => {
  const scatter = [
    { count: 150_000, area: { max: [400, 400] }, body: { type: "static", shape: { box: [0.5, 0.5] } } },
  ];
  await playground.open("#rocket");
  await playground.type(JSON.stringify({ carom: 1, scatter }));
  await expect(page.getByRole("alert")).toContainText("too heavy");
  await expect(page).toHaveTitle(/^Rocket/);
  await expect(playground.editor).toContainText("150000");
  await playground.reach(0.1);
  await playground.photograph("stopped");
});

test("sound starts at the first gesture", async ({ playground, page }) => {
  await page.addInitScript(() => {
    const heard = Object.assign(window, { loudest: 0 });
    AudioBufferSourceNode.prototype.start = function (this: AudioBufferSourceNode) {
      heard.loudest = Math.max(heard.loudest, ...this.buffer!.getChannelData(0));
    };
  });
  const loudest = () => page.evaluate(() => Reflect.get(window, "loudest") as number);
  await playground.open();
  await playground.reach(1.2);
  expect(await loudest()).toBe(0);
  await playground.canvas.click();
  await expect.poll(loudest).toBeGreaterThan(0.02);
  expect(await loudest()).toBeLessThanOrEqual(1);
});
