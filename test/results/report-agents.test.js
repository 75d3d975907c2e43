import { expect, test } from "vitest";
import { overwrittenFiles } from "../../results/report/source.ts";

test("an agent's file that changed between the baseline and the run is named", () => {
  const manifest = (policy) => ({ hashes: { policy }, options: { agent: "/agents/pick.mjs" } });
  expect(overwrittenFiles(manifest("a"), manifest("b"))).toEqual(["/agents/pick.mjs"]);
  expect(overwrittenFiles(manifest("a"), manifest("a"))).toEqual([]);
});
