import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { readServerAddress } from "../../policies/remote/address.ts";
import { remotePolicy } from "../../policies/remote/policy.ts";
import { readPreset } from "../../policies/remote/preset.ts";
import { PANDA } from "../../sim/robot/panda.ts";

test.each([0, 1])(
  "a connection that fails is tried %i more times, and the last error is kept",
  async (retries) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    onTestFinished(() => server.close());
    await once(server, "listening");
    let connections = 0;
    server.on("connection", (socket) => socket.send(`still loading ${++connections}`));
    const address = readServerAddress(`openpi://127.0.0.1:${server.address().port}`);
    const policy = remotePolicy(
      { address, preset: readPreset("libero", "openpi"), timeout: 60, retries },
      undefined,
      { robot: PANDA },
    );
    await expect(policy.act({})).rejects.toThrow(`still loading ${retries + 1}`);
  },
);
