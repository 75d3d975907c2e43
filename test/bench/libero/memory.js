// The memory of a whole process with one worker, while it goes through the largest suite again and again.
import { fileURLToPath } from "node:url";
import { inTemporaryFolder, timedNode } from "../support/timed-run.js";

const SUITE = "libero_90";
const PASSES = 3;
const STEPS = 5;
/** Memory is flat if the last pass peaks at most this share above the one before. The first fills the caches. */
const FLAT = 0.05;

const CHILD = `
  import { run } from ${JSON.stringify(new URL("../../../dist/harness/index.js", import.meta.url))};
  process.env.IMAGE_SIDE = 256;
  const megabytes = [];
  const onProgress = (done) => done > 0 && (megabytes[done - 1] = Math.round(process.memoryUsage.rss() / 1e6));
  const { errors, messages } = await run(JSON.parse(process.argv[1]), { onProgress });
  if (errors > 0) throw new Error(messages[0].message);
  console.log(JSON.stringify({ megabytes, peak: Math.round(process.resourceUsage().maxRSS * 1024 / 1e6) }));`;

export async function measure({ work, allTasks, need }) {
  const tasks = allTasks.filter((task) => task.startsWith(`${SUITE}/`));
  await need(tasks);
  const policy = fileURLToPath(new URL("../support/watcher.mjs", import.meta.url));
  const options = {
    suite: SUITE,
    policy,
    planner: "oracle",
    seeds: `0..${PASSES - 1}`,
    maxSteps: STEPS,
    workers: 1,
  };
  return work.keepOurs("memory", tasks[0], () =>
    inTemporaryFolder(async (out) => {
      const { stdout } = await timedNode([
        "--input-type=module",
        "--eval",
        CHILD,
        JSON.stringify({ ...options, out }),
      ]);
      return JSON.parse(stdout);
    }),
  );
}

export function rows({ megabytes, peak }) {
  const tasks = megabytes.length / PASSES;
  const peaks = Array.from({ length: PASSES }, (_, pass) =>
    Math.max(...megabytes.slice(pass * tasks, (pass + 1) * tasks)),
  );
  return [
    {
      what: "Memory",
      measured: `${peak} MB at the peak. Between episodes, at most ${peaks.join(", ")} MB in ${PASSES} passes through ${SUITE}`,
      target: "Under 1 GB, and flat",
      met: peak < 1000 && peaks.at(-1) <= (1 + FLAT) * peaks.at(-2),
    },
  ];
}
