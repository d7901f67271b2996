import { ask } from "../backend/api";
import { useAnswer } from "../ui/answer";

interface Explained {
  expression: string;
  steps: string[];
  warnings: string[];
}

export function Explanation({ expressions, dialect }: { expressions: string[]; dialect: string }) {
  const explain = async (signal: AbortSignal) => {
    const asked = [...new Set(expressions)].filter((text) => text.trim());
    const answers = await Promise.allSettled(
      asked.map((text) => ask<Explained>("explain", { expressions: [text], dialect }, signal)),
    );
    // The odds already say what is wrong with the others.
    return answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
  };
  const { value = [] } = useAnswer(JSON.stringify([expressions, dialect]), explain, 100);
  if (!value.length) return null;
  return (
    <section class="card explanation" aria-labelledby="meaning">
      <h2 id="meaning">What it means</h2>
      {value.map(({ expression, steps, warnings }, i) => (
        <div key={i}>
          {value.length > 1 && <code>{expression}</code>}
          <ol>
            {steps.map((step, n) => (
              <li key={n}>{step}</li>
            ))}
          </ol>
          {warnings.map((warning) => (
            <p key={warning} class="notice">
              {warning}
            </p>
          ))}
        </div>
      ))}
    </section>
  );
}
