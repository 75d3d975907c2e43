// Run by `npm run build`. Loading hundreds of small modules is a third of a short run's work, and each worker thread
// does it again. So the command, the worker and Python's bridge are replaced by bundles of themselves. The library stays as it is.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceComments } from "../sim/licences.ts";
import { packageFile } from "../sim/package-file.ts";

/** Plain JavaScript that every thread loads. The other packages are native, or are loaded only when needed. */
const BUNDLED = ["zod", "three", "pure-rand"];

const { dependencies } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
rmSync(packageFile("dist/chunks"), { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: packageFile("."),
  entryPoints: ["dist/harness/cli/main.js", "dist/harness/workers/worker.js", "dist/harness/bridge/main.js"],
  outbase: "dist",
  outdir: "dist",
  allowOverwrite: true,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  metafile: true,
});
writeFileSync(packageFile("dist/chunks/LICENSES.txt"), licenceComments(Object.keys(metafile.inputs)));
