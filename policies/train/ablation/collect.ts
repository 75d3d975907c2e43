// Writes demonstrations for the ablations, which reader.py reads: node collect.js FILE FIRST_SEED EPISODES
// A frame is a picture in each style, then float32s: words, whether it is a key frame, the mark, and where the hand is going.
import { open } from "node:fs/promises";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { randomStream } from "../../../scenes/random.ts";
import { pixelOf } from "../../learned/geometry.ts";
import type { Directive } from "../../parts.ts";
import { centreOf } from "../../prompt.ts";
import { succeeds } from "./episode.ts";
import { pictureOf, roughMarks, STYLES, wordsOf } from "./inputs.ts";
import { TRAINED, trialScene } from "./trials.ts";

/** Of the frames that are no key frames. */
const KEPT_SHARE = 0.3;

const [path, firstSeed, episodes] = process.argv.slice(2);
const file = await open(path, "w");
for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(episodes); seed++) {
  const random = randomStream("ablation", seed, "frames");
  let last: Directive | undefined;
  await succeeds(trialScene(TRAINED[seed % TRAINED.length], seed), ({ policy: teacher }) => ({
    actionSpace: "ee_delta",
    async act(observation) {
      const { directive, robot } = observation;
      const { shift, turn, gripper, target } = teacher.move(directive);
      const isKey = directive !== last;
      last = directive;
      // After the release the hand only rises, whatever the marks.
      const aimed = directive?.phase === "reach" || robot.grasping;
      if (directive?.marks && aimed && (isKey || random() < KEPT_SHARE)) {
        const { phase } = directive;
        const marks = roughMarks(directive.marks, random);
        const mark = phase === "reach" ? marks.point : centreOf(marks.box);
        const numbers = Float32Array.of(
          ...wordsOf(directive),
          Number(isKey),
          ...[...mark, ...pixelOf(target.position)].map((pixel) => (2 * pixel) / REFERENCE_SIDE - 1),
        );
        const pictures = await Promise.all(
          Object.keys(STYLES).map((style) => pictureOf(observation, { phase, marks }, style)),
        );
        await file.writev([...pictures, new Uint8Array(numbers.buffer)]);
      }
      return [[...shift, ...turn, gripper]];
    },
  }));
}
await file.close();
