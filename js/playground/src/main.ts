// The playground's page: it makes the parts, and joins them.
import { followGamepads, followKeys, followPointers } from "./input.js";
import { Controls } from "./page/controls.js";
import { find } from "./page/dom.js";
import { followFiles } from "./page/files.js";
import { Gallery } from "./page/gallery.js";
import { showError, showMessage, showStatus } from "./page/messages.js";
import { Panels } from "./page/panels.js";
import { Player } from "./player.js";
import { Workspace } from "./workspace.js";

const canvas = find<HTMLCanvasElement>("#canvas");

const player = new Player(canvas, {
  onFrame(frame, isCurrent) {
    controls.show(frame.controls, isCurrent);
    if (isCurrent) workspace.noteTuning(frame.controls);
    showStatus(frame.status);
    pollGamepads();
  },
  onWanted: (name) => workspace.goToLevel(name),
  onFailure: showMessage,
});
const controls = new Controls(player.tell);

const workspace = new Workspace(player, (scene, problem) => {
  gallery.mark(scene);
  if (problem) panels.open("edit");
});

const gallery = new Gallery((scene) => {
  workspace.choose(scene);
  if (panels.isCramped) panels.open(undefined);
  canvas.focus();
});

const panels = new Panels((panel) => {
  if (panel === "scenes") void gallery.illustrate();
  if (panel === "edit") workspace.showEditor().catch(showError);
});

async function share(): Promise<void> {
  const link = workspace.link();
  if (!link) return showMessage("This scene is too large for a link. Download it, and send the file.");
  const field = Object.assign(find<HTMLInputElement>("#link"), { value: link, hidden: false });
  field.select();
  try {
    await navigator.clipboard.writeText(link);
    player.tell("notify", "The link is copied.");
  } catch {
    // It is selected, for the player to copy.
  }
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(showError);
}

const pollGamepads = followGamepads(player.tell);
followPointers(canvas, player.tell);
followKeys(
  player.tell,
  (by) => workspace.turnPage(by),
  () => panels.usesPageKeys,
);
followFiles((files) => void workspace.openFiles(files));
find("#download").addEventListener("click", () => workspace.download());
find("#save-scene").addEventListener("click", () => void workspace.downloadTuned());
find("#share").addEventListener("click", () => void share());
find("#fullscreen").addEventListener("click", toggleFullScreen);
find("#fullscreen").hidden = !document.fullscreenEnabled;

// After a click on a control, the arrows and Space should steer or aim again, and not work that control.
// A slider keeps the arrows in a scene with nothing to steer.
addEventListener("click", ({ detail, target }) => {
  const isControl =
    target instanceof Element && target.closest("main, #group-tune, #group-presets, #inspect, nav");
  const keepsKeys = target instanceof HTMLInputElement && target.type === "range" && !controls.hasPlayer;
  if (detail > 0 && isControl && !keepsKeys) setTimeout(() => canvas.focus());
});

void workspace.openAddress();
panels.open(panels.isCramped ? undefined : "scenes");
