// The agent that Python's `evaluate` runs. Each episode has a connection of its own to Python's socket. A call is a line
// of JSON, and an answer is four bytes that give a length, and that much msgpack. Closing tells Python that the episode is over.
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { AgentFault, InfrastructureError, messageOf } from "../../sim/errors.ts";
import { encode } from "../remote/msgpack.ts";
import type { AgentProgram } from "./arm.ts";
import { answerCall, type RemoteCall } from "./remote-calls.ts";

type Message = RemoteCall | { returned: true } | { threw: string; isInfrastructure: boolean };

/** Call `close` when the episode is over, however it ended. */
export function pythonAgent(path: string): { program: AgentProgram; close(): void } {
  // An error matters only while the program waits for Python, and it then gets one of its own.
  const socket = connect(path).on("error", () => undefined);
  const program: AgentProgram = async (arm) => {
    try {
      if (socket.connecting) await once(socket, "connect");
      for await (const line of createInterface({ input: socket })) {
        const message: Message = JSON.parse(line);
        if ("returned" in message) return;
        if ("threw" in message)
          throw message.isInfrastructure
            ? new InfrastructureError(`the agent's infrastructure failed: ${message.threw}`)
            : new AgentFault(`the agent threw: ${message.threw}`);
        const bytes = encode(await answerCall(arm, message), "bin");
        const length = Buffer.alloc(4);
        length.writeUInt32LE(bytes.length);
        if (socket.writable) socket.write(Buffer.concat([length, bytes]));
      }
      throw new Error("it closed the connection");
    } catch (thrown) {
      if (thrown instanceof AgentFault || thrown instanceof InfrastructureError) throw thrown;
      throw new InfrastructureError(`the agent in Python: ${messageOf(thrown)}`);
    }
  };
  return { program, close: () => socket.destroy() };
}
