import { defineConfig } from "vitest/config";

/** These need outside programs, or start the command many times, or run many episodes. */
const SLOW = [
  "test/interop/*.test.js",
  "test/harness/!(claims|cli|destinations|gate-terms|pacer|unaided).test.js",
  "test/results/report*.test.js",
  "test/scenes/suite.test.js",
];

/** These replace or reload modules. All others share a process, since loading takes longer than most files' tests. */
const ISOLATED = [
  "test/policies/vlm-providers.test.js",
  "test/scenes/fingerprint.test.js",
  "test/sim/rasteriser.test.js",
];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["test/**/*.test.js"],
          exclude: [...SLOW, ...ISOLATED],
          isolate: false,
        },
      },
      { extends: true, test: { name: "quick-isolated", include: ISOLATED } },
      { extends: true, test: { name: "slow", include: SLOW, isolate: false } },
    ],
    globalSetup: "test/support/global-setup.js",
    setupFiles: "test/support/each-file.js",
    // The default leaves a core free, which is half of a small machine.
    maxWorkers: "100%",
    // No test is timed. The limit only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
