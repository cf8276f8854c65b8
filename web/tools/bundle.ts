// Puts the page, its worker, its style and the packed library into one file.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

const OUTPUT = "build/web/omino.html";

async function bundle(entry: string, texts: Record<string, string>): Promise<[string, string]> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    outdir: "build/web",
    format: "iife",
    target: "es2022",
    tsconfig: "web/tsconfig.json",
    alias: { "omino-wasm": resolve("build/web/omino.js") },
    loader: { ".txt": "text", ".csv": "text", ".png": "binary" },
    define: Object.fromEntries(Object.entries(texts).map(([k, v]) => [k, JSON.stringify(v)])),
  });
  const ending = (suffix: string): string =>
    outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? "";
  return [ending(".js"), ending(".css")];
}

const [worker] = await bundle("web/src/worker/worker.ts", {});
const [script, style] = await bundle("web/src/main.tsx", { WORKER_SOURCE: worker });
const parts: Record<string, string> = {
  script,
  style,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  library: gzipSync(readFileSync("build/web/pausable.wasm"), { level: 9 }).toString("base64"),
};
const page = readFileSync("web/page.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name: string) => parts[name] ?? "",
);
writeFileSync(OUTPUT, page);
console.log(`${OUTPUT}: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
