// Episodes an hour on the whole suite, by the number of workers, and how busy the cores are behind a slow policy server.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pack } from "msgpackr";
import { WebSocketServer } from "ws";
import { seeds, timedRun } from "./support/timed-run.js";

const CORES = availableParallelism();
const SERVER_MILLISECONDS = 100;
const SERVER_CHUNK = [1, 1, 1, 1, -1, -1, -1, -1].map((sign) => [0, 0.02 * sign, 0, 0, 0, 0, -1]);

async function behindSlowServer(options) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    socket.send(pack(new Map([["concurrency", 1000]])));
    socket.on("message", async () => {
      await sleep(SERVER_MILLISECONDS);
      socket.send(pack(new Map([["actions", SERVER_CHUNK]])));
    });
  });
  await once(server, "listening");
  const policy = `openpi://127.0.0.1:${server.address().port}`;
  return timedRun({ ...options, suite: "smoke", policy, preset: "tableloop" }).finally(() => server.close());
}

export async function measure() {
  const suite = [];
  for (const workers of new Set([1, Math.min(2, CORES), CORES]))
    suite.push({ workers, ...(await timedRun({ suite: "all", seeds: seeds(workers), workers })) });
  const server = await behindSlowServer({ seeds: seeds(10 * CORES) });
  return { cores: CORES, suite, server };
}

export function describe({ cores, suite, server }) {
  const busy = ({ cpuSeconds, seconds }) => `${(cpuSeconds / seconds).toFixed(2)} of ${cores} cores busy`;
  return [
    "The whole suite with the shipped policy, a seed for each worker:",
    ...suite.map(
      (run) =>
        `  --workers ${run.workers}: ${((3600 * run.episodes) / run.seconds).toFixed(0)} episodes an hour, ${run.stepsPerSecond.toFixed(0)} steps a second, ${(run.stepsPerSecond / suite[0].stepsPerSecond).toFixed(2)} times one worker, ${busy(run)}`,
    ),
    `A server that takes ${SERVER_MILLISECONDS} ms for each ${SERVER_CHUNK.length} actions: ${server.stepsPerSecond.toFixed(0)} steps a second, ${busy(server)}`,
  ];
}
