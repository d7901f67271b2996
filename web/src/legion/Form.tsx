import { useState } from "preact/hooks";
import type { LegionInput } from "../backend/reference";
import { Choice } from "../ui/Choice";
import { sentence } from "../ui/Notice";
import { defaultOf, isCount, type Setup } from "./setup";

interface Props {
  setup: Setup;
  onChange(input: LegionInput, value: string, how: "typed" | "chosen"): void;
}

function complaint({ kind, lenient, max }: LegionInput, text: string): string | undefined {
  if (kind !== "number" || text.trim() === "") return undefined;
  if (lenient && !isCount(text)) return "counts as 0";
  return !isCount(text) || Number(text) > (max ?? Infinity) ? `use 0 to ${max}` : undefined;
}

function Counter({ input, setup, onChange }: Props & { input: LegionInput }) {
  const text = setup[input.key] ?? "0";
  const [count, most] = [isCount(text) ? Number(text) : 0, input.max ?? Number.MAX_SAFE_INTEGER];
  const step = (by: number) => onChange(input, String(Math.min(Math.max(count + by, 0), most)), "typed");
  return (
    <div class="counter">
      <button type="button" aria-label={`Decrease ${input.name}`} aria-disabled={count === 0} onClick={() => step(-1)}>
        −
      </button>
      <input
        role="spinbutton"
        inputmode="numeric"
        autocomplete="off"
        class={count ? "set" : undefined}
        aria-labelledby={`name-${input.key}`}
        aria-describedby={`help-${input.key}`}
        aria-valuemin={0}
        aria-valuemax={most}
        aria-valuenow={count}
        aria-invalid={complaint(input, text) !== undefined}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(input, event.currentTarget.value, "typed")}
        onKeyDown={(event) => {
          const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
          if (!by) return;
          event.preventDefault();
          step(by);
        }}
      />
      <button type="button" aria-label={`Increase ${input.name}`} aria-disabled={count >= most} onClick={() => step(1)}>
        +
      </button>
    </div>
  );
}

function Field(props: Props & { input: LegionInput }) {
  const { input, setup, onChange } = props;
  const [nameId, value] = [`name-${input.key}`, setup[input.key] ?? defaultOf(input)];
  const wrong = complaint(input, value);
  return (
    <div class={`input ${input.key}`}>
      <div class="name" title={sentence(input.help)}>
        {input.guide ? (
          <a id={nameId} href={input.guide} target="_blank" rel="noreferrer">
            {input.name}
          </a>
        ) : (
          <span id={nameId}>{input.name}</span>
        )}
        {wrong && <small role="status">{wrong}</small>}
      </div>
      {input.kind === "number" && <Counter {...props} />}
      {input.kind === "word" && (
        <Choice
          labelledBy={nameId}
          options={input.words ?? []}
          value={value}
          onChange={(word) => onChange(input, word, "chosen")}
        />
      )}
      {input.kind === "switch" && (
        <input
          type="checkbox"
          class="switch"
          aria-labelledby={nameId}
          aria-describedby={`help-${input.key}`}
          checked={value === "true"}
          onChange={(event) => onChange(input, String(event.currentTarget.checked), "chosen")}
        />
      )}
      <small id={`help-${input.key}`} class="help">
        {sentence(input.help)}
      </small>
    </div>
  );
}

function Group({ name, inputs, ...props }: Props & { name: string; inputs: LegionInput[] }) {
  const rare = inputs.filter((input) => input.rare);
  const inUse = rare.filter(({ key }) => key in props.setup).length;
  const [open, setOpen] = useState(inUse > 0);
  const fields = (list: LegionInput[]) => list.map((input) => <Field key={input.key} input={input} {...props} />);
  return (
    <section class="card" aria-label={name}>
      <h2>{name}</h2>
      {fields(inputs.filter((input) => !input.rare))}
      {rare.length > 0 && (
        <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{inUse ? `More (${inUse} in use)` : "More"}</summary>
          {fields(rare)}
        </details>
      )}
    </section>
  );
}

export function Form({ inputs, ...props }: Props & { inputs: LegionInput[] }) {
  return (
    <div class="groups">
      {[...new Set(inputs.map((input) => input.group))].map((name) => (
        <Group key={name} name={name} inputs={inputs.filter((input) => input.group === name)} {...props} />
      ))}
    </div>
  );
}
