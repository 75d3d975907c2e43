// Tells one version of LIBERO's rule and the strict rule from another, by their verdicts on random states.
import { createHash } from "node:crypto";
import { at, fromRotationVector, type Vec3 } from "../../sim/pose.ts";
import type { World } from "../../sim/world.ts";
import { between, type Random, randomStream } from "../random.ts";
import type { Scene } from "../scene.ts";
import { holdsAfterRelease, predicateState } from "./goals.ts";
import type { Predicate } from "./predicates.ts";

const STATES = 200;
/** Coarse enough that the order of a sum does not matter. */
const MARGIN_DIGITS = 6;

const zone = { body: 1, pose: at([0.005, 0, 0.01]), halfSize: [0.04, 0.03, 0.02] as Vec3 };
const PREDICATES: Predicate[] = [
  { type: "in-zone", bodies: [0], zone },
  { type: "on-zone", bodies: [0], zone, base: [1] },
  { type: "on-object", bodies: [0], base: [1] },
  { type: "joints", bodies: [0, 1], threshold: 0.1, above: true, every: false, unmet: "not-open" },
  { type: "joints", bodies: [0, 1], threshold: 0.1, above: false, every: true, unmet: "not-closed" },
];

/** Two bodies near the thresholds, with only what the rules read. It stands still, and lists the actions that it gets. */
function randomWorld(random: Random, actions: unknown[]): World {
  const vector = (size: number): Vec3 => [
    between(random, -size, size),
    between(random, -size, size),
    between(random, -size, size),
  ];
  const [x, y] = vector(0.04);
  const [shares, touches] = [[random(), random()], random() < 0.8];
  const velocity = { linear: vector(0.04 * random()), angular: vector(0.8 * random()) };
  const world = {
    controlHz: 20,
    spec: { bodies: shares.map(() => ({ joint: { travel: 0.2 } })) },
    state: {
      robot: { hand: at([0.4, 0, 0.2]) },
      bodies: [at([x, y, between(random, -0.03, 0.15)]), at([0, 0, 0], fromRotationVector(vector(0.5)))],
    },
    openShare: (body: number) => shares[body],
    touching: () => (touches ? [1] : []),
    velocity: () => velocity,
    step: (...action: unknown[]) => actions.push(action),
    fork: (): object => world,
    free: () => undefined,
  };
  return world as unknown as World;
}

export function predicatesFingerprint(): string {
  const [hash, random] = [createHash("sha256"), randomStream("", 0, "predicates")];
  for (let state = 0; state < STATES; state++) {
    const predicate = PREDICATES[state % PREDICATES.length];
    const scene = { goals: [{ objects: [0], predicate }] } as Scene;
    const actions: unknown[] = [];
    const world = randomWorld(random, actions);
    const [{ achieved, reason, margin }] = predicateState(scene, world).verdicts;
    const lasts = holdsAfterRelease(scene, world);
    hash.update(JSON.stringify([achieved, reason, margin.toFixed(MARGIN_DIGITS), lasts, actions]));
  }
  return hash.digest("hex");
}
