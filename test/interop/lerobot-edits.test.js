// An exported dataset in LeRobot's own decoder, dataset tools and normaliser.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { exported } from "../support/datasets.js";
import { newFolder } from "../support/files.js";
import { needDatasetsPython } from "../support/outside.js";
import { sharedRun } from "../support/shared-runs.js";

/** 7 Hz divides no usual clock of a video, so a timestamp that drifts would soon leave LeRobot's tolerance. */
const DEMOS = "--task cube-in-bowl --policy scripted --control-hz 7 --max-steps 25 --workers 1";
const SHAPES = {
  "observation.images.main": [3, 1, 1],
  "observation.images.wrist": [3, 1, 1],
  "observation.state": [16],
  action: [7],
};

test("videos are near the true frames, and a split or a deletion keeps them and safe statistics", async (context) => {
  const python = needDatasetsPython(context);
  const [demos, noisy] = [
    await sharedRun(`${DEMOS} --seeds 0..2`),
    await sharedRun(`${DEMOS} --seeds 0 --perturb noise`),
  ];
  const datasets = [
    await exported("lerobot", [demos.out], "--image-size 120x90"),
    await exported("lerobot", [demos.out], "--image-size 120x90 --lossless"),
    await exported("lerobot", [noisy.out], "--image-size 8"),
  ];
  const { stdout } = await promisify(execFile)(
    python,
    ["-B", packageFile("test/interop/edit_lerobot.py"), ...datasets.map(({ out }) => out), newFolder()],
    { env: { ...process.env, HF_HOME: newFolder(), HF_HUB_OFFLINE: "1" } },
  );
  const found = JSON.parse(stdout);
  // In levels of 255. The perturbation `noise` moves a pixel by 9.6 on average.
  expect(found.worstFrameError).toBeLessThan(4);
  expect(found.losslessStats).toEqual(Object.keys(SHAPES).sort());
  expect(found.datasets).toHaveLength(4);
  for (const { unchanged, shapes, meanError, heightStd, normalised } of found.datasets) {
    expect({ unchanged, shapes }).toEqual({ unchanged: true, shapes: SHAPES });
    expect(meanError).toBeLessThan(1e-5);
    expect(heightStd[0]).toBeCloseTo(heightStd[1], 5);
    expect(normalised[0]).toBeLessThan(20.01);
    expect(normalised[1]).toBeLessThan(21);
  }
});
