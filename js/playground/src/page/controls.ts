import * as abi from "../generated/abi.js";
import type { Control } from "../stage/frame.js";
import type { Tell } from "../stage/remote.js";
import { find, make, setAttribute } from "./dom.js";
import { followThumbs } from "./thumbs.js";
import { makeWidget, type Widget } from "./widgets.js";

const GROUPS = [
  [abi.STAGE_GROUP_PLAY, "#group-play"],
  [abi.STAGE_GROUP_TIME, "#group-time"],
  [abi.STAGE_GROUP_GAME, "#group-game"],
  [abi.STAGE_GROUP_TUNE, "#group-tune"],
  [abi.STAGE_GROUP_PRESETS, "#group-presets"],
  [abi.STAGE_GROUP_INSPECT, "#group-inspect"],
  [abi.STAGE_GROUP_VIEW, "#group-view"],
] as const;

/** How style.css arranges the buttons that play the scene, for two thumbs. */
function layoutOf(controls: Control[]): "pad" | "steering" | "motors" {
  const steers = (id: string) => controls.some((control) => control.id === id && control.steers);
  const hasTwoAxes = controls.some(({ id }) => id === "up"); // as a crane has
  return steers("up") ? "pad" : steers("left") || hasTwoAxes ? "steering" : "motors";
}

/** The stage's controls, each in its place on the page. */
export class Controls {
  /** A widget lasts as long as its control, and so keeps the focus. */
  private widgets = new Map<string, Widget>();
  private controls: Control[] = [];

  constructor(private readonly tell: Tell) {
    followThumbs(find("#group-play"), tell);
    const form = find<HTMLFormElement>("#save-preset");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const name = find<HTMLInputElement>("#save-preset input").value.trim();
      const isOwn = this.controls.some(({ label, removable }) => removable && label === name);
      if (isOwn && !confirm(`Replace your preset "${name}"?`)) return;
      tell("savePreset", name);
      form.reset();
    });
  }

  /** The scene is steered by keys. */
  get hasPlayer(): boolean {
    return this.controls.some(({ group }) => group === abi.STAGE_GROUP_PLAY);
  }

  /** The values of a frame that is not current would undo what the player has just done. */
  show(controls: Control[], isCurrent: boolean): void {
    const keyOf = ({ id, label, removable }: Control) => `${id}\n${label}\n${removable}`;
    const known = this.widgets;
    this.controls = controls;
    this.widgets = new Map();
    setAttribute(find("#group-play"), "data-layout", layoutOf(controls));
    for (const [group, selector] of GROUPS) {
      const members = controls.filter((control) => control.group === group);
      const elements = members.map((control) => {
        const widget = known.get(keyOf(control)) ?? this.makeWidget(control);
        if (isCurrent || !known.has(keyOf(control))) widget.show(control);
        this.widgets.set(keyOf(control), widget);
        return widget.element;
      });
      const place = find(selector);
      const isSame =
        elements.length === place.children.length && elements.every((it, at) => it === place.children[at]);
      if (!isSame) place.replaceChildren(...elements);
    }
  }

  private makeWidget(control: Control): Widget {
    const widget = makeWidget(control, (value) => this.tell("set", control.id, value));
    if (!control.removable) return widget;
    const remove = make("button", { "aria-label": `Remove ${control.label}` }, "×");
    remove.addEventListener("click", () => {
      if (confirm(`Remove your preset "${control.label}"?`)) this.tell("removePreset", control.label);
    });
    return { ...widget, element: make("span", { class: "removable" }, widget.element, remove) };
  }
}
