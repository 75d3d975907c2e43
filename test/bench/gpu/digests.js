// Whether both engines repeat here, bit for bit, the episodes that were recorded on a two-core machine.
import { replay } from "../../../dist/harness/index.js";
import { packageFile } from "../../../dist/sim/package-file.js";
import { inTemporaryFolder } from "../support/timed-run.js";

const BASELINES = { Rapier: "test/baseline", MuJoCo: "test/baseline-imported" };

export async function digests() {
  const lines = [];
  let passed = true;
  for (const [engine, folder] of Object.entries(BASELINES)) {
    const { episodes, differences } = await inTemporaryFolder((out) => replay(packageFile(folder), { out }));
    const differing = new Set(differences.map(({ task, seed }) => `${task} ${seed}`)).size;
    lines.push(`${engine}: ${episodes - differing} of ${episodes} episodes repeat`);
    passed &&= differing === 0;
  }
  return { target: "The recorded steps and frames", lines, passed };
}
