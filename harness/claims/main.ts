// Tests a published claim, and prints its findings: node main.js FOLDER NAME [SHARE]
import { readFileSync, writeFileSync } from "node:fs";
import { percent } from "../../results/formats/figures.ts";
import { page } from "../../results/formats/markdown.ts";
import { ablationTables } from "./ablation-table.ts";
import { dataClaim } from "./data.ts";
import { groundingClaim } from "./grounding.ts";
import { Study } from "./study.ts";
import { tuningClaim } from "./tuning.ts";

/** Each gives blocks of Markdown. */
const CLAIMS: Record<string, (study: Study) => Promise<string[]>> = {
  grounding: groundingClaim,
  data: dataClaim,
  tuning: tuningClaim,
  // policies/train/ablation/run.sh has done the work by now.
  ablations: async (study) => {
    const lines = readFileSync(study.path("rates.jsonl"), "utf8").trim().split("\n");
    return ablationTables(lines.map((line) => JSON.parse(line)));
  },
};

const [folder, name, share = "1"] = process.argv.slice(2);
const study = new Study(folder, Number(share));
const caution =
  study.share < 1
    ? `A trial with ${percent(study.share)} of the budget. Its figures test no claim.`
    : undefined;
const findings = page(caution, ...(await CLAIMS[name](study)));
writeFileSync(study.path("findings.md"), findings);
console.log(findings);
study.say(`Wrote ${study.path("findings.md")}`);
