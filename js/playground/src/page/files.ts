import { find } from "./dom.js";

/** Files that are chosen with the Open button, or dropped anywhere on the page. */
export function followFiles(open: (files: File[]) => void): void {
  const input = find<HTMLInputElement>("#files");
  find("#open").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    open([...(input.files ?? [])]);
    input.value = ""; // so that the same file can be opened again
  });

  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would paste it in
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") open([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, drag, { capture: true });
}
