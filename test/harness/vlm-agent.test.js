// `--agent vlm` from the command to the report, with a stand-in for the model.
import { expect, test } from "vitest";
import { report } from "../../harness/index.ts";
import { linesOf, tableloop } from "../support/cli.js";
import { fakeModelServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";
import { card, eventually, open } from "../support/report.js";
import { pickingModel, strictServer } from "../support/tool-models.js";

const TASK = `
id: red-in-blue
instruction: Put the red cube in the blue bowl.
objects: { cube: { kind: cube, color: red }, bowl: { kind: bowl, color: blue } }
goals: [{ put: cube, in: bowl }]
`;
const WORDS = 'I see **both**. <img src="x" onerror="throw 1"></script>';

const running = ({ flags }, out, ...more) =>
  tableloop(
    "run --agent vlm --seeds 0 --workers 1 --image-size 112 --json",
    flags,
    ...more,
    "--task",
    [newFile("task.yaml", TASK)],
    "--out",
    [out],
  );

test("a model that makes mistakes on the way puts the cube in the bowl, and the report lists its calls", async (context) => {
  const out = newFolder();
  const { code, stdout, stderr } = await running(
    await fakeModelServer(pickingModel(WORDS), { vet: strictServer }),
    out,
  );
  expect(code, stderr).toBe(0);
  expect(stderr).toContain("writes places as yx-1000");
  expect(JSON.parse(stdout).oracleParts).toEqual([]);
  expect(linesOf(out)).toMatchObject([{ outcome: "success", unusable: 2 }]);

  const page = await open(context, await report(out), "episode?name=red-in-blue_0");
  const calls = card(page, "Calls");
  await calls.getByText(WORDS).waitFor();
  expect(await calls.textContent()).toMatch(
    /Not run: locate.*off the picture.*moveTo\(\[0\.\d+, .*reached.*close\(\) → holds something/s,
  );
  await calls.getByRole("listitem").filter({ hasText: "close()" }).getByRole("button").click();
  await eventually(() => calls.locator(".latest").textContent()).toContain("close()");
});

test("a model that only talks fails at the limit, and a server that fails gives an error", async () => {
  const flags = "--image-size 8 --coordinates xy-1000 --max-steps 3 --retries 0 --agent-calls 101";
  const [talked, failed] = [newFolder(), newFolder()];
  const talker = await fakeModelServer(() => "Let me think.");
  const { stderr } = await running(talker, talked, flags);
  expect(linesOf(talked)).toMatchObject([{ outcome: "failure", queries: 101, unusable: 101 }]);
  expect(stderr).toContain("1 failed episode stopped at the limit of 101 calls (--agent-calls)");
  expect((await running(talker, talked, `${flags} --agent-tokens 5 --name again`)).stderr).toMatch(
    /agent-?tokens was 1000000, now 5/i,
  );

  await running(
    await fakeModelServer(() => ({ status: 500, body: { error: { message: "Out of memory" } } })),
    failed,
    flags,
  );
  expect(linesOf(failed)).toMatchObject([
    { outcome: "error", message: expect.stringContaining("Out of memory") },
  ]);
});
