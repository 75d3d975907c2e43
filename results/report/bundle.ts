// Run by `npm run build`. A page on disk cannot load modules, so all of it becomes one classic script.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licenceComments } from "../../sim/licences.ts";
import { packageFile } from "../../sim/package-file.ts";
import { ASSETS, SCRIPT } from "./html.ts";

const { metafile } = await build({
  absWorkingDir: packageFile("."),
  entryPoints: [
    { in: "results/report/page/main.tsx", out: "report" },
    { in: "results/report/page/styles/index.css", out: "report" },
  ],
  outdir: ASSETS,
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  legalComments: "none",
  metafile: true,
});

const script = packageFile(join(ASSETS, SCRIPT));
writeFileSync(script, licenceComments(Object.keys(metafile.inputs)) + readFileSync(script, "utf8"));
