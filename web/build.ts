// Builds the app into the Go package that embeds it.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type Metafile } from "esbuild";

const outdir = "../internal/webui/dist";
const shared = { outdir, bundle: true, minify: true, target: "es2022", legalComments: "none" } as const;

function notices(metafile: Metafile): string {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const sections = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file`);
    return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
  });
  return ["The pips web app bundles these packages.\n", ...sections].join(`\n${"=".repeat(72)}\n\n`);
}

rmSync(outdir, { recursive: true, force: true });
cpSync("public", outdir, { recursive: true });
const app = await build({
  ...shared,
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/styles/app.css", out: "app" },
  ],
  format: "esm",
  metafile: true,
});
await build({
  ...shared,
  entryPoints: { engine: "src/workers/engine.ts", sw: "src/workers/offline.ts" },
  format: "iife",
});
writeFileSync(`${outdir}/notices.txt`, notices(app.metafile));
