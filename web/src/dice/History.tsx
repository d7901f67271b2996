import { useState } from "preact/hooks";
import type { Roll } from "./RollView";

type Remembered = Roll & { id: number };

const mostRolls = 30;

/** Outlives the page, so that a look at another one loses no roll. */
let kept: Remembered[] = [];

export function useHistory(): [Remembered[], (roll: Roll) => void, () => void] {
  const [rolls, setRolls] = useState(kept);
  const keep = (next: Remembered[]) => {
    kept = next;
    setRolls(next);
  };
  return [
    rolls,
    (roll) => keep([{ ...roll, id: (kept[0]?.id ?? 0) + 1 }, ...kept].slice(0, mostRolls)),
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
