// Runs before each test file. The files share a process, so none may leave its stubs to the next.
import "./warm/threads.js";
import { afterAll, vi } from "vitest";

afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
