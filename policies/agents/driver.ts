// Runs an agent's function on an arm, records its calls, and ends the episode if the function misbehaves.
import type { Observation } from "../../scenes/observation.ts";
import { AgentFault, InfrastructureError, messageOf } from "../../sim/errors.ts";
import { infrastructureFailure } from "../infrastructure.ts";
import { describeThrown } from "../system/user-module.ts";
import { asRecorded } from "./arguments.ts";
import { type AgentProgram, type Arm, type ArmCall, EpisodeEnded } from "./arm.ts";
import type { RobotLink } from "./moves.ts";
import { PlainArm } from "./plain-arm.ts";

/** An agent that does more than this between two steps is in a loop. Locating every pixel at 640 x 480 is within it. */
const MOST_WITHOUT_STEP = { pictures: 1000, calls: 500_000 };
/** Further calls between two steps are not recorded, unless they move. */
const MOST_RECORDED_WITHOUT_STEP = 200;
const MOST_LETTERS_SAID = 20_000;

/** A promise that knows whether anything waits for it: `await` calls the `then` of any but a plain promise. */
class Watched<T> extends Promise<T> {
  isAwaited = false;

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onThrow?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.isAwaited = true;
    return super.then(onValue, onThrow);
  }
}

const never = (): Promise<never> => new Promise(() => undefined);
/** Lets all code run that waits only for promises which are settled. No timer is involved, so no clock decides anything. */
const settle = (): Promise<void> => new Promise((resolve) => process.nextTick(resolve));

function asFaultOrError(thrown: unknown): AgentFault | InfrastructureError {
  if (thrown instanceof InfrastructureError) return thrown;
  if (thrown instanceof AgentFault) return new AgentFault(describeThrown(thrown));
  const failure = infrastructureFailure(thrown);
  return failure === undefined
    ? new AgentFault(`the agent threw: ${describeThrown(thrown)}`)
    : new InfrastructureError(`the agent's infrastructure failed: ${failure}`);
}

class Driver {
  readonly calls: ArmCall[] = [];
  /** Rejects with what ends the episode: `EpisodeEnded`, an `AgentFault`, or a failure of the simulator's. */
  readonly stopped: Promise<never>;
  readonly #arm: PlainArm;
  #reject: (reason: unknown) => void = () => undefined;
  #state: "running" | "returned" | "stopped" = "running";
  #lastMove: { name: string; promise: Watched<unknown> } | undefined;
  #sinceStep = { pictures: 0, calls: 0, recorded: 0 };

  constructor(link: RobotLink) {
    const step: RobotLink["step"] = (command) => {
      try {
        link.step(command);
      } catch (thrown) {
        this.#stop(thrown);
        throw thrown;
      }
      this.#sinceStep = { pictures: 0, calls: 0, recorded: 0 };
    };
    this.#arm = new PlainArm({ ...link, step });
    this.stopped = new Promise((_, reject) => {
      this.#reject = reject;
    });
  }

  #stop(reason: unknown): void {
    this.#state = "stopped";
    this.#reject(reason);
  }

  /** It throws past the limit, which alone can break a loop that awaits nothing. */
  #count(what: keyof typeof MOST_WITHOUT_STEP): void {
    if (++this.#sinceStep[what] <= MOST_WITHOUT_STEP[what]) return;
    this.#sinceStep[what] = 0;
    const fault = new AgentFault(
      `the agent asked for over ${MOST_WITHOUT_STEP[what]} ${what} without moving. The simulator waits for it, so nothing changes until it moves or calls arm.step`,
    );
    this.#stop(fault);
    throw fault;
  }

  #checkAwaited(): void {
    if (this.#lastMove && !this.#lastMove.promise.isAwaited)
      this.#stop(
        new AgentFault(`the agent did not wait for arm.${this.#lastMove.name}. Put await before it`),
      );
  }

  /** Whether the call may go ahead. */
  #admits(name: string): boolean {
    this.#count("calls");
    this.#checkAwaited();
    if (this.#state === "returned")
      this.#stop(
        new AgentFault(
          `the agent called arm.${name} after its function had returned. Put await before the function that makes the call`,
        ),
      );
    return this.#state === "running";
  }

  #record(call: ArmCall, moved = false): void {
    if (moved || this.#sinceStep.recorded++ < MOST_RECORDED_WITHOUT_STEP) this.calls.push(call);
    // An agent's last words often say why it stopped.
    else if (call.words !== undefined) this.calls[this.calls.length - 1] = call;
  }

  #begin(name: string, given: unknown[]): ArmCall {
    const written = given.slice(0, given.findLastIndex((value) => value !== undefined) + 1);
    return { step: this.#arm.observation.step, name, arguments: written.map((value) => asRecorded(value)) };
  }

  /** Wrong arguments throw at once, where the mistake is. */
  #refuse(call: ArmCall, thrown: unknown): never {
    this.#record({ ...call, error: messageOf(thrown) });
    throw thrown;
  }

  #move<T>(name: string, given: unknown[], move: () => T): Promise<T> {
    if (!this.#admits(name)) return never();
    const call = this.#begin(name, given);
    try {
      const result = move();
      this.#record({ ...call, ...(result !== undefined && { result: structuredClone(result) }) }, true);
      const promise = new Watched<T>((resolve) => resolve(result));
      this.#lastMove = { name, promise };
      return promise;
    } catch (thrown) {
      if (this.#state !== "stopped") this.#refuse(call, thrown);
      this.#record(call, true);
      const rejected = Promise.reject(thrown);
      rejected.catch(() => undefined);
      return rejected;
    }
  }

  #locate(...given: Parameters<Arm["locate"]>): ReturnType<Arm["locate"]> {
    if (!this.#admits("locate")) return never();
    const call = this.#begin("locate", given);
    try {
      const [camera, x, y, size] = given;
      const found = this.#arm.locate(camera, x, y, size, () => this.#count("pictures"));
      this.#record(call);
      return found.then((point) => {
        call.result = point && [...point];
        return point;
      });
    } catch (thrown) {
      this.#refuse(call, thrown);
    }
  }

  #observation(): Observation {
    this.#count("calls");
    const observation = this.#arm.observation;
    const look = <T>(read: () => Promise<T>): Promise<T> => {
      if (!this.#admits("observation")) return never();
      this.#count("pictures");
      return read();
    };
    return {
      ...observation,
      image: (camera, size) => look(() => observation.image(camera, size)),
      depth: (camera, size) => look(() => observation.depth(camera, size)),
    };
  }

  /** What the agent gets. Its functions need no `this`, so they can be taken out of it. */
  #handle(): Arm {
    const [arm, observe] = [this.#arm, () => this.#observation()];
    return {
      get observation() {
        return observe();
      },
      cameras: arm.cameras,
      locate: (camera, x, y, size) => this.#locate(camera, x, y, size),
      moveTo: (point, turn) => this.#move("moveTo", [point, turn], () => arm.moveTo(point, turn)),
      close: () => this.#move("close", [], () => arm.close()),
      open: () => this.#move("open", [], () => arm.open()),
      step: (action) => this.#move("step", [action], () => arm.step(action)),
      say: (words) => {
        if (this.#admits("say"))
          this.#record({ ...this.#begin("say", []), words: String(words).slice(0, MOST_LETTERS_SAID) });
      },
    };
  }

  /** It always ends by rejecting `stopped`, unless the function never settles. */
  async run(program: AgentProgram): Promise<void> {
    try {
      await program(this.#handle());
      if (this.#state === "running") this.#state = "returned";
      await settle();
      this.#checkAwaited();
      if (this.#state === "returned") this.#arm.finish();
    } catch (thrown) {
      this.#stop(asFaultOrError(thrown));
    }
  }
}

/** Drives one episode to its end, or to the agent's `fault`. Any other failure is thrown. */
export async function drive(
  program: AgentProgram,
  link: RobotLink,
): Promise<{ calls: ArmCall[]; fault?: string }> {
  const driver = new Driver(link);
  const ending = driver.stopped.catch((reason: unknown) => ({ reason }));
  void driver.run(program);
  const { reason } = await ending;
  // The agent's `finally` blocks run before the next episode starts.
  await settle();
  if (reason instanceof EpisodeEnded) return { calls: driver.calls };
  if (reason instanceof AgentFault) return { calls: driver.calls, fault: reason.message };
  throw reason;
}
