// Local servers that misbehave on request. Each closes with its test.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { pack } from "msgpackr";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { decode } from "../../policies/remote/msgpack.ts";

async function listening(server) {
  server.listen(0, "127.0.0.1");
  await once(server, "listening");
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket));
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(stop);
  return { place: `127.0.0.1:${server.address().port}`, stop };
}

const packed = (value) => pack(new Map(Object.entries(value)));

/**
 * Speaks openpi's protocol. `answer(observation, socket)` returns the actions, or nothing to stay silent.
 * `greeting(socket)` is called for each connection. `flags` name the server and `preset`, and `policy` is its address alone.
 */
export async function fakePolicyServer(
  answer,
  { greets = true, greeting = () => ({}), key, preset = "libero" } = {},
) {
  const server = createServer();
  const verifyClient = ({ req }) => !key || req.headers.authorization === `Api-Key ${key}`;
  new WebSocketServer({ server, verifyClient }).on("connection", (socket) => {
    if (greets) socket.send(packed(greeting(socket)));
    socket.on("message", (message) => {
      const actions = answer(decode(message), socket);
      if (actions) socket.send(packed({ actions }));
    });
  });
  const { place, stop } = await listening(server);
  const policy = `openpi://${place}`;
  return { flags: `--policy ${policy} --preset ${preset}`, policy, stop };
}

/** Counts the episodes that a server has at once. `ask` takes each question's socket. */
export function episodeCounter() {
  const sockets = new Set();
  const counter = {
    most: 0,
    ask(socket) {
      sockets.add(socket);
      const open = [...sockets].filter(({ readyState, OPEN }) => readyState === OPEN);
      counter.most = Math.max(counter.most, open.length);
    },
  };
  return counter;
}

/**
 * Speaks OpenAI's protocol, with the models "small" and "large". `answer(text, request)` returns the model's words,
 * or `{ status, headers, body }`. The call that opens a run does not reach it.
 */
export async function fakeModelServer(answer, { key, path = "/v1", vet } = {}) {
  const requests = [];
  const respond = async (request) => {
    const { authorization } = request.headers;
    const failure = (status, message) => ({ status, body: { error: { message } } });
    if (key && authorization !== `Bearer ${key}`) return failure(401, `Incorrect API key: ${authorization}`);
    if (request.url === `${path}/models`) return { body: { data: [{ id: "small" }, { id: "large" }] } };
    if (request.url !== `${path}/chat/completions`) return failure(404, "Not found");
    const body = await json(request);
    if (!["small", "large"].includes(body.model))
      return failure(404, `The model ${body.model} does not exist`);
    const text = body.messages[0].content.map((part) => part.text ?? "").join("");
    const complaint = vet?.(body);
    if (complaint) return complaint;
    if (text.startsWith("In one word")) return "White";
    requests.push({ ...body, at: performance.now() });
    return answer(text, request, body);
  };
  const server = createServer(async (request, response) => {
    const said = await respond(request);
    const usage = { prompt_tokens: 100, completion_tokens: 7 };
    const {
      status = 200,
      headers,
      body,
    } = typeof said === "string" ? { body: { choices: [{ message: { content: said } }], usage } } : said;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  const { place, stop } = await listening(server);
  const baseUrl = `http://${place}${path}`;
  return { flags: `--model small --base-url ${baseUrl}`, baseUrl, requests, stop };
}
