import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, tableloop } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";

const EPISODES = "--task cube-in-bowl --seeds 0 --workers 1";

test("an agent's run resumes, replays, and is a baseline, as any other", async () => {
  const [agent, out] = [newFile("pick.mjs", readFileSync(packageFile("examples/agent.mjs"))), newFolder()];
  const run = () => tableloop("run --json", EPISODES, ["--agent", agent, "--out", out]);
  const { json } = await run();
  expect(json).toMatchObject({ successes: 1, oracleParts: [], name: expect.stringMatching(/^pick-/) });
  expect((await run()).json.digest).toBe(json.digest);
  expect((await tableloop("replay --workers 1", [out])).code).toBe(0);
  expect((await tableloop("table", [out])).stdout).toContain(json.name);

  const thrower = newFile("throws.mjs", "export default (arm) => {\n  arm.fly();\n};");
  const candidate = newFolder();
  const gated = await tableloop("run --json --full", [
    "--baseline",
    out,
    "--agent",
    thrower,
    "--out",
    candidate,
  ]);
  expect(gated.json).toMatchObject({ successes: 0, errors: 0, comparison: expect.any(Object) });
  expect(linesOf(candidate)[0]).toMatchObject({
    cause: "fault",
    message: "the agent threw: arm.fly is not a function (throws.mjs:2)",
  });
  const idle = await tableloop("run --json --policy idle --max-steps 1", [
    "--baseline",
    out,
    "--out",
    newFolder(),
  ]);
  expect(idle.json.name).toMatch(/^idle-/);

  appendFileSync(agent, "// changed");
  expectRefusal(await run(), /policy file was/);
});

test.each([
  [["--agent", newFile("a.mjs", "export default {};")], /function that drives the arm/],
  [["--agent", "pick.py"], /unknown agent "pick.py"/],
  [["--agent", "gone.mjs"], /no such file/],
  [["--agent", "a.mjs", "--planner", "oracle"], /--agent cannot go with --planner/],
])("bad input is refused: %s", async (flags, message) =>
  expectRefusal(await tableloop("run", EPISODES, flags), message),
);

test("an episode whose agent throws the package's InfrastructureError is an error, and is tried again", async () => {
  const [state, out] = [newFile("state.txt", "down"), newFolder()];
  const agent = newFile(
    "asks.mjs",
    `import { readFileSync } from "node:fs";
    import { InfrastructureError } from "${pathToFileURL(packageFile("dist/harness/index.js"))}";
    export default () => {
      if (readFileSync(${JSON.stringify(state)}, "utf8") === "down") throw new InfrastructureError("503");
    };`,
  );
  const run = () =>
    tableloop("run --json --max-steps 1 --name asks", EPISODES, ["--agent", agent, "--out", out]);
  expect(await run()).toMatchObject({ code: 3, json: { errors: 1 } });
  expect(linesOf(out)[0].message).toBe("the agent's infrastructure failed: 503");
  writeFileSync(state, "up");
  expect(await run()).toMatchObject({ code: 0, json: { episodes: 1, errors: 0 } });
});
