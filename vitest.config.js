import { defineConfig } from "vitest/config";

/** These need outside programs, or start the command many times, or run many episodes. */
const SLOW = [
  "test/interop/*.test.js",
  "test/harness/!(cli|destinations|gate-terms|pacer|unaided).test.js",
  "test/results/report*.test.js",
  "test/scenes/suite.test.js",
];

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.js"], exclude: SLOW } },
      { extends: true, test: { name: "slow", include: SLOW } },
    ],
    globalSetup: "test/support/global-setup.js",
    setupFiles: "test/support/warm/threads.js",
    // The default leaves a core free, which is half of a small machine.
    maxWorkers: "100%",
    // No test is timed. The limit only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
