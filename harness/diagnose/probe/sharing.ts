// Finds out whether a server's episodes affect each other, by asking it about two moments in many short episodes.

import { mean } from "../../../results/statistics/basics.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";
import { InfrastructureError } from "../../../sim/errors.ts";
import { centre, isSignificant, likeTheLast, minus, norm, setApart, type Vector } from "./dependence.ts";

/** One episode, on a connection of its own. */
export interface Client {
  /** Gives the whole answer about the first or the second moment. */
  ask(moment: number): Promise<Vector>;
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

/** More are asked only while the answers do not follow the input. The last outlasts a queue of 100 actions. */
const ROUNDS = [32, 64, 128];
const TRIALS = 16;
/** Answers follow the input if their noise is below this share of the difference between the two moments' answers. */
const CLEAR = 0.5;
/** Below this share of that difference a change is taken for rounding, as a GPU's varies with the batch. */
const NEGLIGIBLE = 0.02;

/** Half are 0 and half are 1, in an order that no queue's length can match. */
const halves = (length: number, seed: number): number[] =>
  shuffled(
    randomStream("", seed, "sharing"),
    Array.from({ length }, (_, i) => i % 2),
  );

async function within<T>(connect: () => Client, use: (client: Client) => Promise<T>): Promise<T> {
  const client = connect();
  return use(client).finally(() => client.close());
}

const rootMeanSquare = (vectors: readonly Vector[]): number =>
  Math.sqrt(mean(vectors.map((vector) => norm(vector) ** 2)) ?? 0);

/** Episodes of one question each, one after another. `signal` is how far apart the two moments' answers lie. */
async function inTurn(connect: () => Client): Promise<{ carried: boolean; clear: boolean; signal: number }> {
  const moments: number[] = [];
  const answers: Vector[] = [];
  for (let round = 0; ; round++) {
    for (const moment of halves(ROUNDS[round] - moments.length, round)) {
      moments.push(moment);
      answers.push(await within(connect, (client) => client.ask(moment)));
    }
    const centres = [0, 1].map((moment) => centre(answers.filter((_, i) => moments[i] === moment)));
    const residuals = answers.map((answer, i) => minus(answer, centres[moments[i]]));
    const [signal, noise] = [norm(minus(centres[0], centres[1])), rootMeanSquare(residuals)];
    const afterSecond = setApart(moments.map((_, i) => moments[i - 1] === 1));
    const carried =
      noise > NEGLIGIBLE * signal &&
      [likeTheLast, afterSecond].some((statistic) => isSignificant(residuals, moments, statistic));
    const clear = noise < CLEAR * signal;
    if (carried || clear || round === ROUNDS.length - 1) return { carried, clear, signal };
  }
}

/** Whether an episode's second answer changes when another episode begins after its first. */
async function isDisturbed(connect: () => Client, signal: number): Promise<boolean> {
  const accompanied = halves(TRIALS, 0).map(Boolean);
  const answers: Vector[] = [];
  for (const company of accompanied) {
    const second = await within(connect, async (client) => {
      await client.ask(0);
      if (!company) return client.ask(0);
      return within(connect, async (other) => {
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
    isSignificant(residuals, Array(TRIALS).fill(0), setApart(accompanied))
  );
}

export async function testSharing(connect: () => Client): Promise<Sharing> {
  const found = (verdict: Sharing["verdict"]): Sharing => ({ verdict, message: MESSAGES[verdict] });
  const { carried, clear, signal } = await inTurn(connect);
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
