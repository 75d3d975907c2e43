import { expect, test } from "vitest";
import { z } from "zod";
import answer from "../../harness/workers/worker.ts";

test("an error whose message is a getter keeps it, and its stack, between threads", async () => {
  const input = {
    get task() {
      return z.number().parse("a word");
    },
  };
  const { thrown } = structuredClone(await answer({ name: "check", input }));
  expect(thrown.message).toContain("expected number");
  expect(thrown.stack).toContain("worker.test.js");
});
