// As watcher.mjs, and prints when each episode's first step comes.
import createWatcher from "./watcher.mjs";

export const marks = false;

export default function createPolicy() {
  const watcher = createWatcher();
  return {
    act(observation) {
      if (observation.step === 0) console.error(`started ${performance.now() / 1000}`);
      return watcher.act(observation);
    },
  };
}
