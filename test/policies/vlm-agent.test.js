// The conversation of `--agent vlm`, through the real client. The arm is a stub here, and real in test/harness/vlm-agent.test.js.
import { expect, onTestFinished, test, vi } from "vitest";
import { settle, vlmSettings } from "../../harness/run/setup/vlm.ts";
import { vlmAgent } from "../../policies/vlm/agent.ts";
import { readPrompts } from "../../policies/vlm/prompts.ts";
import { Vlm } from "../../policies/vlm/questions.ts";
import { InfrastructureError, InputError } from "../../sim/errors.ts";
import { fakeModelServer } from "../support/fakes.js";
import { newFolder } from "../support/files.js";
import { invalid } from "../support/model-habits.js";
import { answer, call, picturesIn, strictServer } from "../support/tool-models.js";

/** The table, at z = 0, blocks its hand. Each step has another picture. */
function stubArm() {
  const robot = {
    hand: { position: [0.4, 0, 0.3], orientation: [1, 0, 0, 0] },
    opening: 0.08,
    grasping: false,
  };
  const image = async (_, side) => ({
    width: side,
    height: side,
    data: new Uint8Array(3 * side * side).fill(observation.step),
  });
  const observation = { step: 0, instruction: "Lift the cube.", robot, image };
  const [done, said] = [[], []];
  const moving =
    (name, result) =>
    async (...args) => {
      done.push([name, ...args]);
      observation.step++;
      return result?.(...args);
    };
  return {
    done,
    said,
    observation,
    cameras: ["main", "wrist"],
    say: (words) => said.push(words),
    locate: async (...args) => done.push(["locate", ...args]) && [0.5, 0.1, 0.04],
    moveTo: moving("moveTo", ([x, y, z]) => ({
      reached: z >= 0,
      status: z >= 0 ? "reached" : "blocked",
      position: [x, y, Math.max(0, z)],
    })),
    open: moving("open"),
    close: moving("close", () => true),
  };
}

async function driveWith({ baseUrl, requests }, options = {}) {
  const planned = vlmSettings({ agent: "vlm", model: "small", baseUrl, imageSize: 16, ...options });
  const { vlm: settings, chat } = await settle(planned, undefined, {});
  onTestFinished(() => chat.close());
  const [arm, vlm] = [stubArm(), new Vlm((request) => chat.ask(request), settings)];
  await vlmAgent(vlm)(arm);
  const told = requests.at(-1)?.messages.filter(({ role }) => role === "tool");
  return { ...arm, requests, queries: vlm.queries, told: told?.map(({ content }) => content) };
}

/** The model gives these answers, and then finishes. */
async function drive(answers, options, vet = strictServer) {
  const left = [...answers];
  return driveWith(await fakeModelServer(() => left.shift() ?? answer([call("finish")]), { vet }), options);
}

const move = (z = 0.1) => call("move_to", { position: [0.5, 0, z] });
const alone = (name, args) => answer([call(name, args)]);

test.each([
  ["broken JSON", alone("move_to", '{"position": [0.5, 0,'), "not valid JSON"],
  ["a list for arguments", alone("move_to", "[0.5, 0, 0.1]"), 'takes {"position"'],
  ["two numbers for a position", alone("move_to", { position: [0.5, 0] }), "do not fit"],
  ["an empty string for a number", alone("move_to", { position: [0.5, "", 0.1] }), "do not fit"],
  ["an infinite number", alone("move_to", '{"position": [1e999, 0, 0]}'), "do not fit"],
  ["an argument of its own", alone("move_to", { position: [0, 0, 0.1], relative: true }), "do not fit"],
  ["millimetres", alone("move_to", { position: [500, 0, 100] }), "Give metres"],
  ["an unknown tool", alone("functions.grasp cube"), "Choose from: locate, move_to, open, close, finish"],
  ["a method of the arm as a tool", alone("moveTo", { position: [0.5, 0, 0.1] }), 'Did you mean "move_to"'],
  ["a point off the picture", alone("locate", { point: [1300, 200] }), "from 0 to 1000"],
  ["an unknown camera", alone("locate", { point: [500, 500], camera: "overhead" }), "main, wrist"],
  ["prose", "I will now pick up the cube.", "You called no tool"],
  ["nothing", answer([], null, "stop"), "You called no tool"],
  ["a cut-off answer", answer([move()], "First I", "length"), "cut off"],
  [
    "a call that Gemini cannot read",
    { body: { choices: [{ finish_reason: "MALFORMED_FUNCTION_CALL" }] } },
    "no tool",
  ],
  [
    "a call that Groq cannot read",
    invalid("Failed to call a function. Please adjust your prompt."),
    "no tool",
  ],
])("%s moves nothing, is answered in words, and counts against the model", async (_, mistake, words) => {
  const { done, queries, requests } = await drive([mistake]);
  expect(done).toEqual([]);
  expect(queries.map(({ status }) => status)).toEqual(["unusable", "answered"]);
  const { content } = requests[1].messages.at(-1);
  expect(content[0].text ?? content).toContain(words);
});

test("code in an answer or an argument is never run", async () => {
  const code = "(globalThis.ranModelCode = 0.5)";
  const { done } = await drive([
    `\`\`\`js\n${code}; await arm.close()\n\`\`\``,
    alone("move_to", `{"position": [${code}, 0, 0]}`),
    alone("move_to", { position: [code, 0, 0] }),
    alone("constructor", { code }),
  ]);
  expect([done, globalThis.ranModelCode]).toEqual([[], undefined]);
});

test("arguments are read from strings and objects, in the model's coordinates and in degrees", async () => {
  const asObject = { function: { name: "locate", arguments: { point: [250, 500], camera: "wrist" } } };
  const { done, told } = await drive(
    [
      answer([asObject, asObject]),
      alone("move_to", { position: ["0.5", "0", "0.1"], yaw: "90" }),
      alone("move_to", JSON.stringify(JSON.stringify({ position: "[0.4, 0, 0.2]", yaw: null }))),
      alone("close", ""),
    ],
    { coordinates: "yx-1000" },
  );
  expect(done.slice(1)).toEqual([
    ["locate", "wrist", 8, 4, 16],
    ["moveTo", [0.5, 0, 0.1], Math.PI / 2],
    ["moveTo", [0.4, 0, 0.2], undefined],
    ["close"],
  ]);
  expect([told[0], told[4]]).toEqual([
    "The surface there is at [0.5, 0.1, 0.04].",
    "Closed. It holds something.",
  ]);
});

test("several calls run in order, until a move is blocked or a picture is out of date", async () => {
  const { done, told, requests } = await drive([
    answer([call("open"), move(-0.1), call("close"), call("finish")]),
    answer([move(), call("locate", { point: [500, 500] })]),
  ]);
  expect(done.map(([name]) => name)).toEqual(["open", "moveTo", "moveTo"]);
  expect(told.map((words) => words.split(/[.:]/)[0])).toEqual([
    "Opened",
    "Blocked",
    "Not run",
    "Not run",
    "Reached",
    "Not run",
  ]);
  expect(requests).toHaveLength(3);
});

test("a model that never finishes stops at the limit on calls, with only the latest pictures in each request", async () => {
  const server = await fakeModelServer(() => answer([move(), move()], "Again. ".repeat(5000)), {
    vet: strictServer,
  });
  const { done, said, requests, queries } = await driveWith(server, { agentCalls: 15 });
  expect([done.length, said.at(-1)]).toEqual([15, "Stopped at the limit of 15 calls (--agent-calls)."]);
  expect(requests.map((request) => picturesIn(request).length)).toEqual(Array(8).fill(2));
  expect(new Set(requests.map((request) => picturesIn(request)[0].image_url.url)).size).toBe(8);
  expect(JSON.stringify(requests[7]).length).toBeLessThan(35_000);
  expect(queries[7].prompt.match(/<.*?>/g)).toEqual([
    "<main camera at step 14>",
    "<wrist camera at step 14>",
  ]);
});

test("the limit on tokens holds, also where the server reports none", async () => {
  const counted = await driveWith(await fakeModelServer(() => "Hm."), { agentTokens: 300 });
  expect([counted.requests.length, counted.said.at(-1)]).toEqual([
    3,
    "Stopped at the limit of 300 tokens (--agent-tokens).",
  ]);
  const silent = await fakeModelServer(() => ({ body: { choices: [{ message: { content: "Hm." } }] } }));
  expect((await driveWith(silent, { agentTokens: 1000 })).requests.length).toBeLessThan(6);
});

test("a 429 is waited out and costs the model nothing, and a server that stays down is an error", async () => {
  const busy = {
    status: 429,
    headers: { "retry-after": "0" },
    body: { error: { message: "Rate limit reached" } },
  };
  const { done, queries } = await drive([busy, busy, alone("open")], { agentCalls: 1 });
  expect([done, queries.length]).toEqual([[["open"]], 1]);
  const down = await fakeModelServer(() => ({ status: 503, body: {} }));
  await expect(driveWith(down, { retries: 0 })).rejects.toThrow(InfrastructureError);
});

test.each([
  "This model's maximum context length is 8192 tokens. However, you requested 8230 tokens",
  "the request exceeds the available context size, try increasing it",
  "The input token count (40000) exceeds the maximum number of tokens allowed (32768).",
])("a context that fills up is a limit, and one too small to start is an error: %s", async (message) => {
  const { said, queries } = await drive([alone("open"), invalid(message)]);
  expect([said, queries.length]).toEqual([[expect.stringMatching(/^Stopped at the limit.*context/)], 1]);
  await expect(drive([invalid(message)])).rejects.toThrow(InfrastructureError);
  const crowded = [alone("open"), { ...invalid(message), status: 500 }];
  await expect(drive(crowded, { retries: 0 })).rejects.toThrow(InfrastructureError);
});

test("a server that takes no tools is refused before the first episode", async () => {
  const refusal = drive([], {}, ({ tools }) => tools && invalid("small does not support tools"));
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow("does not support tools");
});

test("Gemini gets its signatures back, and Mistral no user's message straight after a tool's", async () => {
  const signed = { extra_content: { google: { thought_signature: "c2ln" } } };
  const mistral = (body) =>
    strictServer(body) ||
    (/tool,user/.test(body.messages.map(({ role }) => role)) &&
      invalid("Unexpected role 'user' after role 'tool'"));
  const { requests, done } = await drive([answer([call("open", {}, signed)]), alone("close")], {}, mistral);
  expect(done).toHaveLength(2);
  expect(requests[2].messages[1].tool_calls[0]).toMatchObject(signed);
});

test("the cache repeats a whole conversation, and a key that the server echoes is not kept", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-not-a-real-key");
  onTestFinished(vi.unstubAllEnvs);
  const answers = [answer([], "Fir", "length"), alone("open", { key: "sk-not-a-real-key" }), alone("finish")];
  const [server, cache] = [await fakeModelServer(() => answers.shift()), newFolder()];
  const [first, second] = [await driveWith(server, { cache }), await driveWith(server, { cache })];
  expect([second.done, second.queries, server.requests.length]).toEqual([[["open"]], first.queries, 3]);
  expect(first.queries[1].answer).toBe('open {"key":"[key]"}');
});

test("the agent's prompts are not among those that identify a system of parts", () => {
  expect(Object.keys(readPrompts()).filter((kind) => kind.startsWith("agent"))).toEqual([]);
});
