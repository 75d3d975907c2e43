// Tests whether a server's episodes affect each other, by sending it two fixed inputs in many short episodes.

import { mean } from "../../../results/statistics/basics.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";
import { InfrastructureError } from "../../../sim/errors.ts";
import {
  centre,
  groupDifference,
  isSignificant,
  minus,
  norm,
  serialCorrelation,
  type Vector,
} from "./dependence.ts";

/** One episode, on a connection of its own. */
export interface Client {
  /** Returns the server's flattened answer to input 0 or input 1. */
  ask(input: number): Promise<Vector>;
  close(): void;
}

export interface Sharing {
  verdict: "separate" | "shared" | "carried-over" | "unknown";
  message: string;
}

const MESSAGES: Record<Sharing["verdict"], string> = {
  separate:
    "No episode affected another. It is safe to give the server several at once: use --concurrency, or put `concurrency` in its greeting or the preset.",
  shared:
    "The server keeps one state for all its connections. It is not safe to raise --concurrency: the default of one episode at a time is right.",
  "carried-over":
    "The server carries state, such as a queue of actions, from one episode into the next, and shares it between connections. It is not safe to raise --concurrency. Reset the policy on each new connection, or when the key that the preset names in `episode: { KEY: first }` is true.",
  unknown:
    "The answers follow the input too little to show whether episodes affect each other. Leave --concurrency as it is.",
};

/** Total queries after each round. Rounds go on while answers are unclear, and the last outlasts a 100-action queue. */
const ROUNDS = [32, 64, 128];
const TRIALS = 16;
/** Answers count as following the input if their noise is below this share of the gap between the two inputs' answers. */
const CLEAR = 0.5;
/** A change below this share of the gap counts as rounding error, which on a GPU varies with the batch. */
const NEGLIGIBLE = 0.02;

/** Equally many zeros and ones, shuffled so that no action queue's length can line up with them. */
const balancedBits = (length: number, seed: number): number[] =>
  shuffled(
    randomStream("", seed, "sharing"),
    Array.from({ length }, (_, i) => i % 2),
  );

async function withClient<T>(connect: () => Client, use: (client: Client) => Promise<T>): Promise<T> {
  const client = connect();
  return use(client).finally(() => client.close());
}

const rootMeanSquare = (vectors: readonly Vector[]): number =>
  Math.sqrt(mean(vectors.map((vector) => norm(vector) ** 2)) ?? 0);

/** Runs one-query episodes in sequence. `signal` is the distance between the mean answers to the two inputs. */
async function testInSequence(
  connect: () => Client,
): Promise<{ carried: boolean; clear: boolean; signal: number }> {
  const inputs: number[] = [];
  const answers: Vector[] = [];
  for (let round = 0; ; round++) {
    for (const input of balancedBits(ROUNDS[round] - inputs.length, round)) {
      inputs.push(input);
      answers.push(await withClient(connect, (client) => client.ask(input)));
    }
    const centres = [0, 1].map((input) => centre(answers.filter((_, i) => inputs[i] === input)));
    const residuals = answers.map((answer, i) => minus(answer, centres[inputs[i]]));
    const [signal, noise] = [norm(minus(centres[0], centres[1])), rootMeanSquare(residuals)];
    const afterSecond = groupDifference(inputs.map((_, i) => inputs[i - 1] === 1));
    const carried =
      noise > NEGLIGIBLE * signal &&
      [serialCorrelation, afterSecond].some((statistic) => isSignificant(residuals, inputs, statistic));
    const clear = noise < CLEAR * signal;
    if (carried || clear || round === ROUNDS.length - 1) return { carried, clear, signal };
  }
}

/** Whether an episode's second answer changes when another episode begins after its first. */
async function isDisturbed(connect: () => Client, signal: number): Promise<boolean> {
  const accompanied = balancedBits(TRIALS, 0).map(Boolean);
  const answers: Vector[] = [];
  for (const hasSecondClient of accompanied) {
    const second = await withClient(connect, async (client) => {
      await client.ask(0);
      if (!hasSecondClient) return client.ask(0);
      return withClient(connect, async (other) => {
        await other.ask(1);
        const [answer] = await Promise.all([client.ask(0), other.ask(1)]);
        return answer;
      });
    });
    answers.push(second);
  }
  const middle = centre(answers);
  const residuals = answers.map((answer) => minus(answer, middle));
  return (
    rootMeanSquare(residuals) > (NEGLIGIBLE * signal) / 2 &&
    isSignificant(residuals, Array(TRIALS).fill(0), groupDifference(accompanied))
  );
}

export async function testSharing(connect: () => Client): Promise<Sharing> {
  const found = (verdict: Sharing["verdict"]): Sharing => ({ verdict, message: MESSAGES[verdict] });
  const { carried, clear, signal } = await testInSequence(connect);
  if (carried) return found("carried-over");
  try {
    return found((await isDisturbed(connect, signal)) ? "shared" : clear ? "separate" : "unknown");
  } catch (thrown) {
    if (!(thrown instanceof InfrastructureError)) throw thrown;
    return {
      verdict: "shared",
      message: `It is not safe to raise --concurrency. With two episodes at once, ${thrown.message}`,
    };
  }
}
