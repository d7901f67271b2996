// Colours for the editor. They only have to look right: the Go side decides what a script means.

import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  /** The fence that the line is inside; "" in prose. */
  fence: string;
  runs: boolean;
  quote: string;
}

const keywords = /^(and|break|continue|def|elif|else|for|if|in|lambda|not|or|pass|return|while|True|False|None)\b/;

function code(stream: StringStream, state: State): string | null {
  state.quote ||= (stream.match(/^("""|''')/) as RegExpMatchArray | null)?.[0] ?? "";
  if (state.quote) {
    if (stream.skipTo(state.quote) && stream.match(state.quote)) state.quote = "";
    else stream.skipToEnd();
    return "string";
  }
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])*'?/)) return "string";
  if (stream.match(/^\d*[dD](\d+|F)([kdKD][hlHL]\d+)?\b(!!?(?!=)p?)?/)) return "atom";
  if (stream.match(/^\d+(\.\d+)?|^\.\./)) return "number";
  if (stream.match(keywords)) return "keyword";
  if (stream.match(/^\w+(?=\()/)) return "variableName.function";
  if (!stream.match(/^\w+/)) stream.next();
  return null;
}

function inDocument(stream: StringStream, state: State): string | null {
  const [line, fence = "", info = ""] = (stream.sol() && stream.string.match(/^(`{3,})([^`]*)$/)) || [];
  if (line && (!state.fence || (fence.length >= state.fence.length && !info.trim()))) {
    Object.assign(state, { fence: state.fence ? "" : fence, runs: ["", "dice"].includes(info.trim()), quote: "" });
    stream.skipToEnd();
    return "meta";
  }
  if (state.fence && state.runs) return code(stream, state);
  stream.skipToEnd();
  return !state.fence && stream.string.startsWith("#") ? "heading" : "content";
}

function define(token: typeof code) {
  return StreamLanguage.define<State>({
    startState: () => ({ fence: "", runs: false, quote: "" }),
    token,
    languageData: { commentTokens: { line: "#" } },
  });
}

const [script, document] = [define(code), define(inDocument)];

export function languageOf(source: string): StreamLanguage<State> {
  return /^`{3,}/m.test(source) ? document : script;
}

export const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.atom, color: "var(--number)", fontWeight: "700" },
  { tag: tags.function(tags.variableName), color: "var(--accent)" },
  { tag: [tags.comment, tags.meta], color: "var(--quiet)" },
  { tag: tags.heading, fontWeight: "700" },
]);
