import { existsSync } from "node:fs";
import { join } from "node:path";
import { newFile, newFolder } from "./files.js";
import { REUSABLE } from "./warm/reusable.js";

/** For `vi.waitFor`. It is no test of speed. */
export const WAIT = { timeout: 120_000, interval: 20 };

const SOURCE = `${REUSABLE}
import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
const episodes = {};
export default () => ({
  async act(observation) {
    const { step, robot } = observation;
    const { how, episode, always, marker } = JSON.parse(process.env.MOOD ?? "{}");
    if (step === 0) episodes[marker] = (episodes[marker] ?? 0) + 1;
    if (step === 3 && episodes[marker] === episode && (always || !existsSync(marker))) {
      writeFileSync(marker, "");
      if (how === "exit") process.exit(1);
      while (how === "loop");
      if (how === "wait") await sleep(1e9);
      while (how === "pause" && existsSync(marker)) await sleep(20);
    }
    const { data } = await observation.image("main", 8);
    return [data[100] / 10000, 0, -0.1 * robot.hand.position[2], 0, 0, 0, 0];
  },
});`;

/**
 * One policy file, which misbehaves only in a process that has the environment which `mood` gives: in the middle of
 * its thread's `episode`th episode. It pauses until the mood's `marker` is deleted.
 */
export const moodyPolicy = () => ({
  policy: newFile("moody.mjs", SOURCE),
  mood(how, episode, always) {
    const marker = join(newFolder(), "begun");
    return { MOOD: JSON.stringify({ how, episode, always, marker }), marker };
  },
  begun: ({ marker }) => existsSync(marker),
});
