import { useId } from "preact/hooks";

interface Props<T extends string> {
  labelledBy: string;
  options: readonly T[];
  value: T;
  onChange(value: T): void;
}

/** A row of radio buttons. */
export function Choice<T extends string>({ labelledBy, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-labelledby={labelledBy}>
      {options.map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{option.charAt(0).toUpperCase() + option.slice(1).replace("-", " ")}</span>
        </label>
      ))}
    </div>
  );
}
