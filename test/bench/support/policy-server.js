// An openpi server with no model, which takes any number of episodes at once.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pack } from "msgpackr";
import { WebSocketServer } from "ws";

/** Calls `use` with the server's address. `chunkAt` gives the actions of a connection's nth answer, which comes after `milliseconds`. */
export async function withPolicyServer({ chunkAt, milliseconds = 0 }, use) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    let answers = 0;
    socket.send(pack(new Map([["concurrency", 1000]])));
    socket.on("message", async () => {
      if (milliseconds > 0) await sleep(milliseconds);
      socket.send(pack(new Map([["actions", chunkAt(answers++)]])));
    });
  });
  await once(server, "listening");
  return use(`openpi://127.0.0.1:${server.address().port}`).finally(() => server.close());
}
