import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentService, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Builtin } from "../backend/reference";
import type { Problem } from "../backend/transport";
import { help } from "./help";
import { colours, languageOf } from "./language";
import { theme } from "./theme";

interface Props {
  /** Read only at first: give the editor a new key for another document. */
  source: string;
  builtins: Builtin[];
  problem?: Problem;
  onChange(source: string): void;
  onRun(): void;
}

const [language, helper] = [new Compartment(), new Compartment()];

const indentation = indentService.of((context, at) => {
  const above = context.lineAt(at, -1).text;
  return (above.match(/^ */)?.[0].length ?? 0) + (/^\s*(def|if|elif|else|for|while)\b.*:\s*$/.test(above) ? 4 : 0);
});

/** Left to itself, Chromium types over a selection with an inline style, which the content policy forbids. */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.composing || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function underline(doc: Text, problem?: Problem): Diagnostic[] {
  if (!problem?.line || problem.line > doc.lines) return [];
  const line = doc.line(problem.line);
  const before = [...line.text].slice(0, (problem.column ?? 1) - 1).join("").length;
  const start = Math.max(0, Math.min(before, line.length - 1));
  // A call's error points at its bracket, so take in the word on either side.
  const from = line.from + line.text.slice(0, start).replace(/\w+$/, "").length;
  const to = line.from + start + (line.text.slice(start).match(/^\.?\w+|^./u)?.[0].length ?? 0);
  return [{ from, to, severity: "error", message: [problem.message, problem.hint].filter(Boolean).join("\n") }];
}

export function Editor(props: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    // In a shadow root CodeMirror needs no style element, which the content policy forbids.
    const root = host.current?.attachShadow({ mode: "open" });
    const run = () => {
      latest.current.onRun();
      return true;
    };
    const editor = new EditorView({
      root,
      parent: root,
      doc: latest.current.source,
      extensions: [
        keymap.of([{ key: "Shift-Enter", run }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        history(),
        lineNumbers(),
        theme,
        indentation,
        typingOver,
        indentUnit.of("    "),
        syntaxHighlighting(colours),
        helper.of([]),
        language.of(languageOf(latest.current.source)),
        EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
          const wanted = docChanged && languageOf(newDoc.toString());
          return wanted && wanted !== language.get(startState) ? { effects: language.reconfigure(wanted) } : null;
        }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Script. Press Escape, then Tab, to leave.", tabindex: "0" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && latest.current.onChange(state.doc.toString()),
        ),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => view.current?.dispatch({ effects: helper.reconfigure(help(props.builtins)) }), [props.builtins]);

  useEffect(() => {
    const editor = view.current;
    editor?.dispatch(setDiagnostics(editor.state, underline(editor.state.doc, props.problem)));
  }, [props.problem]);

  return <div ref={host} class="editor" />;
}
