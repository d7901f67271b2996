import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Problem, problemOf } from "../backend/transport";
import { askPage } from "../learn/LearnPage";
import { edit, type Route } from "../ui/route";
import { drafts, newDraftId, saveDraft } from "./drafts";
import { pack, TooLong, unpack } from "./share";

export const starter = `# Axe or sword?

Prose is Markdown, and the fenced blocks run. Change anything.

\`\`\`dice
axe = d12 + 3
sword = 2d6 + 3
output("Damage", compare({"axe": axe, "sword": sword}))
output("The axe hits harder", axe > sword)
\`\`\`
`;

export interface Opened {
  source: string;
  /** Missing until a link or recipe is first edited. */
  draft?: string;
  /** Changes when the editor must take a different document. */
  turn: number;
  damage?: string;
  /** The address is damaged, and rewriting it would take its message away. */
  keepsAddress?: boolean;
  problem?: Problem;
}

async function locate(params: URLSearchParams): Promise<Omit<Opened, "turn">> {
  const [packed, page, all] = [params.get("s"), params.get("page"), drafts()];
  const own = (draft = all[0]) => ({ source: draft?.source ?? starter, draft: draft?.id });
  // The address can lag a keystroke behind the draft that this step of history was editing.
  const editing = all.find(({ id }) => id === history.state?.draft);
  if (editing) return own(editing);
  try {
    if (page) return { source: (await askPage(page)).source };
  } catch (error) {
    return { ...own(), problem: problemOf(error) };
  }
  try {
    if (packed === null) return { ...own(), damage: params.size ? "It holds no document." : undefined };
    const source = await unpack(packed);
    return { source, draft: all.find((draft) => draft.source === source)?.id };
  } catch (error) {
    const fault = error instanceof TooLong ? "larger than the limit of 1 MiB" : "cut short or garbled";
    return { ...own(), damage: `Its document is ${fault}.` };
  }
}

const unsaved: Problem = { message: "the browser would not save this draft", hint: "download the source to keep it" };

/** Keeps the open document, its draft and the address in step. */
export function useDocument(route: Route) {
  const [opened, setOpened] = useState<Opened>();
  const current = useRef(opened);
  const turns = useRef(0);
  const update = (next: Opened) => {
    current.current = next;
    setOpened(next);
  };

  const visit = useRef(route);
  if (visit.current.visit !== route.visit) visit.current = route;
  const { params, damage } = visit.current;
  useLayoutEffect(() => {
    const turn = ++turns.current;
    void locate(params).then((found) => turn === turns.current && update({ ...found, turn, keepsAddress: !!damage }));
    return () => void turns.current++;
  }, [params, damage]);

  useEffect(() => {
    if (!opened?.draft || opened.damage || opened.keepsAddress) return;
    const timer = setTimeout(async () => {
      const packed = await pack(opened.source);
      if (current.current === opened && opened.turn === turns.current) edit("playground", [["s", packed]], "silent");
    }, 200);
    return () => clearTimeout(timer);
  }, [opened]);

  return {
    opened,
    typed(source: string) {
      const { draft: id, source: before, turn = 0 } = current.current ?? {};
      // If another tab has changed the draft, this one goes on in a copy.
      const overtaken = drafts().some((stored) => stored.id === id && stored.source !== before);
      const draft = id && !overtaken ? id : newDraftId();
      if (history.state?.draft !== draft) history.replaceState({ draft }, "");
      update({ source, draft, turn, problem: saveDraft(draft, source) ? undefined : unsaved });
    },
    open(source: string, known?: string) {
      const draft = known ?? newDraftId();
      history.pushState({ draft }, "");
      update({
        source,
        draft,
        turn: ++turns.current,
        problem: known || saveDraft(draft, source) ? undefined : unsaved,
      });
    },
  };
}
