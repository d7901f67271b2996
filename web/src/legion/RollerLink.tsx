import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../backend/api";
import { type Problem, problemOf } from "../backend/transport";
import { ProblemNotice } from "../ui/Notice";
import type { Setup } from "./setup";

interface Linked {
  setups: { inputs: Record<string, unknown>; notes: string[] }[];
}

export function RollerLink({ onRead }: { onRead(setups: Setup[]): void }) {
  const [link, setLink] = useState("");
  const [result, setResult] = useState<{ notes?: string[]; problem?: Problem }>({});
  const loads = useRef(0);
  const card = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (result.notes || result.problem) card.current?.scrollIntoView({ block: "nearest" });
  }, [result]);
  async function read() {
    const [load, address] = [++loads.current, location.hash];
    const overtaken = () => load !== loads.current || address !== location.hash;
    try {
      const { setups } = await ask<Linked>("legion/link", { link });
      if (overtaken()) return;
      onRead(
        setups.map(({ inputs }) =>
          Object.fromEntries(Object.entries(inputs).map(([key, value]) => [key, String(value)])),
        ),
      );
      setResult({ notes: [...new Set(["The link is loaded.", ...setups.flatMap(({ notes }) => notes)])] });
    } catch (error) {
      if (!overtaken()) setResult({ problem: problemOf(error) });
    }
  }
  return (
    <form
      ref={card}
      class="card"
      onSubmit={(event) => {
        event.preventDefault();
        void read();
      }}
    >
      <h2>
        <label for="roller-link">Paste a Legion Roller link</label>
      </h2>
      <div class="expression">
        <input
          id="roller-link"
          inputmode="url"
          autocomplete="off"
          placeholder="…#r=2&b=3&pierce=1"
          value={link}
          onInput={(event) => setLink(event.currentTarget.value)}
        />
        <button type="submit">Load</button>
      </div>
      <ProblemNotice problem={result.problem} />
      <div role="status">
        {result.notes?.map((note) => (
          <p key={note} class="notice">
            {note}
          </p>
        ))}
      </div>
    </form>
  );
}
