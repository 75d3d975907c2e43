// npm run bench -- causal RUN: time and peak memory of `export causal`, for 120 questions and ten times as many.
// It keeps both datasets in runs/, as they take long to make.
import { join } from "node:path";
import { newFolder } from "../../dist/harness/run/setup/job.js";
import { describeExport, timedExport } from "./support/timed-export.js";

export async function measure(run) {
  const [folder, exports] = [newFolder("causal-"), []];
  for (const frames of [120, 1200])
    exports.push(
      await timedExport("causal", run, { out: join(folder, `${frames}`), frames, testShare: 0.3 }),
    );
  return { exports };
}

export const describe = ({ exports }) =>
  exports.flatMap((each) => [
    describeExport(each),
    `  in ${each.out}. Drafts rejected: ${JSON.stringify(each.rejected)}`,
  ]);
