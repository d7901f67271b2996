import { useMemo, useRef, useState } from "preact/hooks";
import { askReport } from "../backend/api";
import { useReference } from "../backend/reference";
import { type Problem, problemOf } from "../backend/transport";
import { useAnswer } from "../ui/answer";
import { readText } from "../ui/files";
import { DamagedLink, ProblemNotice, Working } from "../ui/Notice";
import { Report } from "../ui/Report";
import { href, type Route } from "../ui/route";
import { Downloads } from "./Downloads";
import { starter, useDocument } from "./document";
import { deleteDraft, drafts, titleOf } from "./drafts";
import { Editor } from "./Editor";

const typingPause = 300;

export function PlaygroundPage({ route }: { route: Route }) {
  const { opened, typed, open } = useDocument(route);
  const topics = useReference().value?.builtins;
  const builtins = useMemo(() => topics?.flatMap((topic) => topic.entries) ?? [], [topics]);
  const picker = useRef<HTMLInputElement>(null);
  const [fileProblem, setFileProblem] = useState<Problem>();
  const [asked, setAsked] = useState({ times: 0, source: "" });
  const [stoppedAt, setStoppedAt] = useState<string>();

  const source = opened?.source ?? "";
  const key = opened && `${opened.turn} ${asked.times} ${source}`;
  const stopped = key !== undefined && key === stoppedAt;
  const report = useAnswer(
    stopped ? undefined : key,
    (signal) => askReport("run", { source }, signal),
    asked.source === source || !opened?.draft ? 0 : typingPause,
  );
  if (!opened) return <Working />;

  const run = () => setAsked({ times: asked.times + 1, source });
  const saved = drafts();

  async function openFile(input: HTMLInputElement) {
    try {
      if (input.files?.[0]) open(await readText(input.files[0]));
      setFileProblem(undefined);
    } catch (error) {
      setFileProblem(problemOf(error));
    }
    input.value = "";
  }

  function remove(id: string) {
    if (!confirm(`Delete the draft "${titleOf(source)}"? This cannot be undone.`)) return;
    deleteDraft(id);
    const [next] = drafts();
    open(next?.source ?? starter, next?.id);
  }

  return (
    <>
      <h1 class="unseen">Playground</h1>
      <DamagedLink why={opened.damage} />
      <ProblemNotice problem={opened.problem ?? fileProblem} />
      <div class="halves">
        <section class="writing" aria-label="Editor">
          <div class="row">
            <button type="button" class="primary" title="Shift+Enter" onClick={run}>
              Run
            </button>
            <button type="button" disabled={!report.busy} onClick={() => setStoppedAt(key)}>
              Stop
            </button>
            <span class="gap" />
            <button type="button" class="plain" onClick={() => open("")}>
              New
            </button>
            <button type="button" class="plain" onClick={() => picker.current?.click()}>
              Open file
            </button>
            <input ref={picker} type="file" hidden onChange={(event) => openFile(event.currentTarget)} />
          </div>
          <Editor
            key={opened.turn}
            source={source}
            builtins={builtins}
            problem={report.problem}
            onChange={typed}
            onRun={run}
          />
          <div class="row drafts">
            {saved.length > 0 && (
              <label class="field">
                Draft
                <select
                  value={opened.draft ?? ""}
                  onChange={(event) => {
                    const chosen = saved.find(({ id }) => id === event.currentTarget.value);
                    if (chosen) open(chosen.source, chosen.id);
                  }}
                >
                  {!saved.some(({ id }) => id === opened.draft) && <option value="">Unsaved until edited</option>}
                  {saved.map((draft) => (
                    <option key={draft.id} value={draft.id}>
                      {titleOf(draft.source)}
                    </option>
                  ))}
                </select>
              </label>
            )}
            {opened.draft && (
              <button type="button" class="plain" onClick={() => opened.draft && remove(opened.draft)}>
                Delete
              </button>
            )}
            <span class="gap" />
            <a class="more" href={href("learn", [["reference", "script"]])}>
              Script reference
            </a>
          </div>
        </section>
        <section class="reading" aria-label="Report">
          <Downloads source={source} onProblem={setFileProblem} />
          {stopped && (
            <p class="notice" role="status">
              Stopped. Edit the script or press Run to go on.
            </p>
          )}
          <ProblemNotice problem={report.problem} withLine />
          {report.value === undefined && report.busy && <Working />}
          {report.value && <Report html={report.value} stale={report.busy || stopped || !!report.problem} />}
        </section>
      </div>
    </>
  );
}
