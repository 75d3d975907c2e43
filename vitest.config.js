import { defineConfig } from "vitest/config";

export default defineConfig({
  // No test is timed. The limit only ends one that hangs.
  test: { include: ["test/**/*.test.js"], testTimeout: 300_000, hookTimeout: 300_000 },
});
