import { useState } from "preact/hooks";
import type { Roll } from "./RollView";

type Remembered = Roll & { id: number };

const mostRolls = 30;

/** Outlives the page, so that a look at another one loses no roll. */
let kept: Remembered[] = [];

let asked = 0;

/** Rolls stand in the order in which they were asked for, however late they land. */
export function useHistory(): [Remembered[], (rolling: Promise<Roll>) => Promise<void>, () => void] {
  const [rolls, setRolls] = useState(kept);
  const keep = (next: Remembered[]) => {
    kept = next;
    setRolls(next);
  };
  return [
    rolls,
    async (rolling) => {
      const roll = { id: ++asked, ...(await rolling) };
      keep([roll, ...kept].sort((a, b) => b.id - a.id).slice(0, mostRolls));
    },
    () => keep([]),
  ];
}

export function History({ rolls, onClear }: { rolls: Remembered[]; onClear(): void }) {
  if (!rolls.length) return null;
  return (
    <section class="card" aria-labelledby="history">
      <div class="row spread">
        <h2 id="history">History</h2>
        <button type="button" class="plain" onClick={onClear}>
          Clear
        </button>
      </div>
      <ol class="history">
        {rolls.map(({ id, expression, terms, total }) => (
          <li key={id}>
            <code>{expression}</code>
            <span class="quiet">
              {terms
                .flatMap((term) => term.dice.flatMap((die) => die.rolls))
                .slice(0, 40)
                .join(" ")}
            </span>
            <b>{total}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}
