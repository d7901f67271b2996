import { askText } from "../backend/api";
import { type Problem, problemOf } from "../backend/transport";
import { download } from "../ui/files";
import { titleOf } from "./drafts";

const formats = { Source: "dice", CSV: "csv", Chart: "svg", "HTML report": "html" };

export function Downloads({ source, onProblem }: { source: string; onProblem(problem?: Problem): void }) {
  async function save(format: string) {
    const name =
      titleOf(source)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "pips";
    try {
      download(`${name}.${format}`, format === "dice" ? source : await askText(`run?format=${format}`, { source }));
      onProblem();
    } catch (error) {
      onProblem(problemOf(error));
    }
  }
  return (
    <div class="row downloads">
      <span class="quiet">Download</span>
      {Object.entries(formats).map(([label, format]) => (
        <button key={format} type="button" class="plain" aria-label={`Download ${label}`} onClick={() => save(format)}>
          {label}
        </button>
      ))}
    </div>
  );
}
