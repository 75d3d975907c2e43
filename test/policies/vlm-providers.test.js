import { expect, onTestFinished, test, vi } from "vitest";
import { settle, vlmSettings } from "../../harness/run/setup/vlm.ts";
import { pause } from "../../policies/endpoint.ts";
import { readReply } from "../../policies/vlm/answers.ts";
import { InfrastructureError, InputError } from "../../sim/errors.ts";
import { fakeModelServer } from "../support/fakes.js";
import { invalid, reasoningModel, seeing, WRITERS } from "../support/model-habits.js";

vi.mock("../../policies/endpoint.ts", async (original) => ({ ...(await original()), pause: vi.fn() }));

async function opened({ baseUrl }, options, question) {
  const settled = await settle(
    vlmSettings({ model: "small", baseUrl, imageSize: 112, ...options }),
    question,
    {},
  );
  onTestFinished(() => settled.chat.close());
  return settled;
}

const gemini = (code, message, ...details) => ({
  status: code,
  body: [{ error: { code, message, details } }],
});
const quota = (quotaId) =>
  gemini(429, "You exceeded your quota", { violations: [{ quotaId }] }, { retryDelay: "37.5s" });

test("Gemini's rate limit is waited out for as long as it asks", async () => {
  const answers = [quota("GenerateRequestsPerMinutePerProjectPerModel"), "Yes"];
  const { chat } = await opened(await fakeModelServer(() => answers.shift()));
  expect((await chat.ask(["Well?"])).text).toBe("Yes");
  expect(pause).toHaveBeenLastCalledWith(0, 37.5, expect.any(AbortSignal));
});

test("closing the client ends a call that is waiting to retry", async () => {
  const endpoint = await vi.importActual("../../policies/endpoint.ts");
  const { chat } = await opened(await fakeModelServer(() => quota("PerMinute")));
  pause.mockImplementationOnce((retry, _, signal) => {
    const waiting = endpoint.pause(retry, 3600, signal);
    chat.close();
    return waiting;
  });
  await expect(chat.ask(["Well?"])).rejects.toMatchObject({ name: "AbortError" });
});

test("a day's quota is an error in Gemini's words, with no retry", async () => {
  const server = await fakeModelServer(() => quota("GenerateRequestsPerDayPerProjectPerModel"));
  await expect((await opened(server)).chat.ask(["Well?"])).rejects.toThrow(/429 You exceeded your quota$/);
  expect(server.requests).toHaveLength(1);
});

test("Gemini's 400 for a wrong key names the variable", async () => {
  const vet = () => gemini(400, "API key not valid. Please pass a valid API key.");
  await expect(opened(await fakeModelServer(null, { vet }))).rejects.toThrow(
    /API key not valid.*OPENAI_API_KEY/,
  );
});

test("an answer that Gemini blocks is a refusal, and its reasoning counts as output", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 0, total_tokens: 90 };
  const body = { choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT", index: 0 }], usage };
  const reply = await (await opened(await fakeModelServer(() => ({ body })))).chat.ask(["Well?"]);
  expect([readReply(reply).status, reply.outputTokens]).toEqual(["refused", 80]);
});

test("an answer that is cut off before it has a message is an error that says what to raise", async () => {
  const { chat } = await opened(
    await fakeModelServer(() => ({ body: { choices: [{ finish_reason: "length" }] } })),
  );
  const thrown = await chat.ask(["Well?"]).catch((error) => error);
  expect(thrown).toBeInstanceOf(InfrastructureError);
  expect(thrown.message).toMatch(/cut off at the token limit. Raise "max_tokens"/);
});

const smallContext = (body) =>
  (body.max_tokens ?? body.max_completion_tokens) > 8000 && {
    status: 400,
    body: { object: "error", message: "This model's maximum context length is 8192 tokens." },
  };

test.each([
  ["Ollama, which reads only max_tokens", undefined, undefined, { temperature: 0, max_tokens: 16384 }],
  ["a reasoning model", reasoningModel, undefined, { max_completion_tokens: 16384 }],
  ["a small context", smallContext, undefined, { temperature: 0 }],
  [
    "a user's own limit",
    undefined,
    { max_completion_tokens: 9 },
    { temperature: 0, max_completion_tokens: 9 },
  ],
])("the default fields suit %s", async (_, vet, modelOptions, expected) => {
  const server = await fakeModelServer(() => "Yes", { vet });
  const { vlm, chat } = await opened(server, { modelOptions });
  await chat.ask(["Well?"]);
  const { model, messages, at, ...sent } = server.requests[0];
  expect([sent, vlm.fields]).toEqual([expected, expected]);
});

test("a placeholder for a key does not hide which default the server refuses", async () => {
  vi.stubEnv("OPENAI_API_KEY", "x");
  onTestFinished(vi.unstubAllEnvs);
  const { vlm } = await opened(await fakeModelServer(() => "Yes", { vet: smallContext }));
  expect(vlm.fields).toEqual({ temperature: 0 });
});

test("a field that the user stated is never dropped, nor a default for another complaint", async () => {
  const server = await fakeModelServer(null, { vet: reasoningModel });
  await expect(opened(server, { modelOptions: { temperature: 0 } })).rejects.toThrow(
    /'temperature' does not/,
  );
  await expect(opened(await fakeModelServer(null, { vet: () => invalid("No images") }))).rejects.toThrow(
    /No images/,
  );
});

test("a stored request gets its key from a variable, and is never sent with the mark", async () => {
  const server = await fakeModelServer(() => "Yes");
  const stored = { modelOptions: { api_key: "[key]" } };
  await expect(opened(server, stored)).rejects.toThrow(/Put the key back.*TABLELOOP_MODEL_OPTIONS/);
  vi.stubEnv("TABLELOOP_MODEL_OPTIONS", '{"api_key": "mine"}');
  onTestFinished(vi.unstubAllEnvs);
  await (await opened(server, stored)).chat.ask(["Well?"]);
  expect(server.requests[0].api_key).toBe("mine");
});

test.each([
  ["xy-pixels", "object", 448],
  ["xy-pixels", "object", 1024],
  ["xy-1000", "object", 1024],
  ["xy-100", "object", 112],
  ["yx-1000", "object", 112],
  ["yx-1000", "plan", 112],
  ["xy-pixels", "grounded-plan", 112],
  ["yx-1000", "next-subgoal", 112],
])("the trial finds %s from the %s question at %i px", async (coordinates, question, imageSize) => {
  const server = await fakeModelServer(seeing(WRITERS[coordinates]));
  expect((await opened(server, { imageSize }, question)).vlm.coordinates).toBe(coordinates);
  expect(server.requests).toHaveLength(coordinates === "xy-1000" ? 3 : 6);
});

test("one slip in the trial decides nothing", async () => {
  let slips = 1;
  const server = await fakeModelServer(
    seeing((box) => (slips-- > 0 ? [9, 9, 20, 20] : WRITERS["xy-1000"](box))),
  );
  expect((await opened(server, {}, "object")).vlm.coordinates).toBe("xy-1000");
});

test("a model that no convention fits is refused, unless one is stated or it is asked for no place", async () => {
  const server = await fakeModelServer(() => '{"box": [710, 250, 850, 390]}');
  await opened(server, {}, undefined);
  expect((await opened(server, { coordinates: "yx-1" }, "object")).vlm.coordinates).toBe("yx-1");
  expect(server.requests).toEqual([]);
  const thrown = await opened(server, {}, "object").catch((error) => error);
  expect(thrown).toBeInstanceOf(InputError);
  expect(thrown.message).toMatch(/no convention of coordinates fits.*710, 250.*state it with --coordinates/);
});
