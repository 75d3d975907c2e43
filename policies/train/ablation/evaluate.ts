// Prints, as lines of JSON, how often each network of a variant succeeds: node evaluate.js FOLDER VARIANT NETWORKS FIRST_SEED EPISODES
// Each network has scenes of its own, which it shares with the other variants' networks of its training seed.
import { join } from "node:path";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { randomStream } from "../../../scenes/random.ts";
import { createSession, Tensor } from "../../onnx/model.ts";
import { succeeds } from "./episode.ts";
import { followMark, type Pointer, pointedHand } from "./hand.ts";
import { pictureOf, roughMarks, SIDE, wordsOf } from "./inputs.ts";
import { TRIALS, trialScene } from "./trials.ts";

async function openReader(path: string): Promise<Pointer> {
  const reader = await createSession(path, "cpu");
  return async (observation, directive) => {
    const words = wordsOf(directive);
    const feed: Record<string, Tensor> = {
      words: new Tensor("float32", Float32Array.from(words), [1, words.length]),
    };
    for (const style of reader.inputNames.filter((name) => name !== "words"))
      feed[style] = new Tensor("uint8", await pictureOf(observation, directive, style), [1, SIDE, SIDE, 3]);
    const [x, y] = ((await reader.run(feed)).goal.data as Float32Array).map(
      (share) => ((share + 1) * REFERENCE_SIDE) / 2,
    );
    return [x, y];
  };
}

const [folder, variant] = process.argv.slice(2);
const [networks, firstSeed, episodes] = process.argv.slice(4).map(Number);
for (let network = 0; network < networks; network++) {
  const read =
    variant === "follow-mark" ? followMark : await openReader(join(folder, `${variant}-${network}.onnx`));
  const rates: Record<string, number> = {};
  for (const trial of Object.keys(TRIALS)) {
    let successes = 0;
    for (let i = 0; i < episodes; i++) {
      const seed = firstSeed + network * episodes + i;
      const point: Pointer = (observation, { marks, ...directive }, height) =>
        read(
          observation,
          {
            ...directive,
            marks: marks && roughMarks(marks, randomStream("ablation", seed, "marks")),
          },
          height,
        );
      successes += Number(
        await succeeds(trialScene(trial, seed), ({ policy }) => pointedHand(policy, point)),
      );
    }
    rates[trial] = successes / episodes;
  }
  console.log(JSON.stringify({ variant, network, rates }));
}
