// npm run bench -- export RUN: time and peak memory of `export subtask-states` at 224 px, for 1,000 frames and ten times as many.
import { join } from "node:path";
import { describeExport, timedExport } from "./support/timed-export.js";
import { inTemporaryFolder } from "./support/timed-run.js";

export const measure = (run) =>
  inTemporaryFolder(async (work) => {
    const exports = [];
    for (const frames of [1000, 10_000])
      exports.push(
        await timedExport("subtask-states", run, {
          out: join(work, `${frames}`),
          frames,
          imageSize: 224,
          tags: "ladder,hard",
        }),
      );
    return { exports };
  });

export const describe = ({ exports }) => exports.map(describeExport);
