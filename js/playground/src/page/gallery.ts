import { Painter } from "../painter.js";
import { GALLERY, groupOf, type Scene } from "../scenes.js";
import { RemoteStage } from "../stage/remote.js";
import { find, make, setAttribute } from "./dom.js";

const THUMBNAIL = { width: 320, height: 240 };
/** Each scene plays for half a second before its picture is taken, or less if it is a heavy one. */
const WARM_UP = { frames: 5, seconds: 0.1, paintSeconds: 0, soundFrames: 0, soundRate: 0 };
const MOST_MILLISECONDS = 100;

const titleOf = (name: string) => name.replace(/-/g, " ").replace(/^./, (letter) => letter.toUpperCase());

/** A link and a picture for each scene that comes with the playground. */
export class Gallery {
  private readonly cards = GALLERY.map((scene) => {
    const canvas = make("canvas", { "aria-hidden": "true" });
    const link = make("a", { href: `#${scene.name}` }, canvas, make("span", {}, titleOf(scene.name)));
    return { scene, canvas, link };
  });
  private isIllustrated = false;

  constructor(choose: (scene: Scene) => void) {
    for (const { scene, link } of this.cards) {
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        choose(scene);
      });
    }
    for (const group of new Set(GALLERY.map(groupOf))) {
      const links = this.cards.filter(({ scene }) => groupOf(scene) === group).map(({ link }) => link);
      find("#scenes").append(make("h2", {}, group), ...links);
    }
  }

  mark(current: Scene): void {
    for (const { scene, link } of this.cards) setAttribute(link, "aria-current", scene === current);
    this.cards.find(({ scene }) => scene === current)?.link.scrollIntoView({ block: "nearest" });
  }

  /** By a stage of its own. If that fails, the names are enough. */
  async illustrate(): Promise<void> {
    if (this.isIllustrated) return;
    this.isIllustrated = true;
    const stage = new RemoteStage(0, () => undefined);
    const advance = () => stage.ask("frame", { ...THUMBNAIL, ...WARM_UP });
    for (const { scene, canvas } of this.cards) {
      const deadline = performance.now() + MOST_MILLISECONDS;
      await stage.ask("load", scene.name, scene.bytes);
      for (let frame = 1; frame < WARM_UP.frames && performance.now() < deadline; frame++) await advance();
      new Painter(canvas).paint((await advance()).picture, THUMBNAIL.width, THUMBNAIL.height);
    }
    stage.close();
  }
}
