// Progress and presets. Where storage is full or blocked, they last as long as the page.
const KEY = "carom.playground";

let latest = "";

export function recall(): string {
  try {
    return latest || (localStorage.getItem(KEY) ?? "");
  } catch {
    return latest;
  }
}

export function remember(text: string): void {
  latest = text;
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // It is still in `latest`.
  }
}

/** So that this tab does not write over what another has stored. */
export function onStoredElsewhere(listener: (text: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === KEY && newValue) listener((latest = newValue));
  });
}
