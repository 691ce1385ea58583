// The text editor. It is a download of its own, fetched when it is first shown.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "../stage/frame.js";

const colors = HighlightStyle.define([
  { tag: tags.string, color: "var(--mint)" },
  { tag: [tags.number, tags.atom], color: "var(--amber)" },
  { tag: tags.comment, color: "var(--mist)" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", borderRadius: "8px", background: "var(--night)", fontSize: "12.5px" },
    "&.cm-focused": { outline: "1px solid var(--slate)" },
    ".cm-gutters": { border: "0", background: "var(--night)", color: "var(--mist)" },
    "@media (pointer: coarse)": { ".cm-scroller": { fontSize: "16px" } },
  },
  { dark: true },
);

/** From the problem's column, which counts characters, to the end of its line. */
function locate({ line, column, message }: Problem, text: Text): Diagnostic {
  const row = text.line(Math.min(line, text.lines));
  const from = row.from + [...row.text].slice(0, column - 1).join("").length;
  return { from, to: row.to, severity: "error", message };
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: Element, onEdit: () => void) {
    this.view = new EditorView({ parent });
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      indentOnInput(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(json),
      syntaxHighlighting(colors),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scene text" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** This is no edit, and cannot be undone. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** Scrolls to it, unless the player is typing. */
  mark(problem: Problem | null): void {
    const { view } = this;
    const found = problem?.line ? [locate(problem, view.state.doc)] : [];
    view.dispatch(setDiagnostics(view.state, found));
    if (found[0] && !view.hasFocus)
      view.dispatch({ effects: EditorView.scrollIntoView(found[0].from, { y: "center" }) });
  }
}
