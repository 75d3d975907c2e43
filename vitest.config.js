import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    // The default leaves a core free, which is half of a small machine.
    maxWorkers: "100%",
    // No test is timed. The limit only ends one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
