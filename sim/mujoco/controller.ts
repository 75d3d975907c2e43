// Operational-space control of an arm whose joints are the model's first degrees of freedom (Khatib, 1987).
// It runs at every tick, so it works in arrays that it keeps. Matrices are stored by rows.
import { HAND_GAIN, POSTURE_GAIN } from "./settings.ts";

export const ARM_JOINTS = 7;
const N = ARM_JOINTS;
/** Three of position, then three of orientation. */
const TASK = 6;
const HAND_DAMPING = 2 * Math.sqrt(HAND_GAIN);
const POSTURE_DAMPING = 2 * Math.sqrt(POSTURE_GAIN);
/** Keeps a solve finite where the arm is singular. The motors' limits then bound the torque. */
const LEAST_PIVOT = 1e-14;

/** Views of MuJoCo's arrays, after `prepareTick`. `M` is the lower triangle of the mass matrix, by rows. */
export type Dynamics = Record<
  "qpos" | "qvel" | "xanchor" | "xaxis" | "M" | "qfrc_bias" | "ctrl",
  Float64Array
>;

const jacobian = new Float64Array(TASK * N);
const mass = new Float64Array(N * N);
const massFactor = new Float64Array(N * N);
const row = new Float64Array(N);
/** The inverse of the inertia that the hand seems to have. */
const mobility = new Float64Array(TASK * TASK);
const factor = new Float64Array(TASK * TASK);
const posture = new Float64Array(N);
const postureAtHand = new Float64Array(TASK);
const wrench = new Float64Array(TASK);

/** Cholesky's factor of the diagonal block from row `from` up to row `to`, of a matrix of this `width`. */
function factorise(matrix: Float64Array, lower: Float64Array, width: number, from: number, to: number): void {
  for (let i = from; i < to; i++) {
    for (let j = from; j <= i; j++) {
      let sum = matrix[i * width + j];
      for (let k = from; k < j; k++) sum -= lower[i * width + k] * lower[j * width + k];
      lower[i * width + j] = i === j ? Math.sqrt(Math.max(sum, LEAST_PIVOT)) : sum / lower[j * width + j];
    }
  }
}

/** Multiplies that part of `vector`, in place, by the inverse of a block that `factorise` has factored. */
function solve(lower: Float64Array, vector: Float64Array, width: number, from: number, to: number): void {
  for (let i = from; i < to; i++) {
    for (let k = from; k < i; k++) vector[i] -= lower[i * width + k] * vector[k];
    vector[i] /= lower[i * width + i];
  }
  for (let i = to - 1; i >= from; i--) {
    for (let k = i + 1; k < to; k++) vector[i] -= lower[k * width + i] * vector[k];
    vector[i] /= lower[i * width + i];
  }
}

function rowTimes(matrix: Float64Array, index: number, vector: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < N; j++) sum += matrix[index * N + j] * vector[j];
  return sum;
}

function findJacobian({ xanchor, xaxis }: Dynamics, tool: readonly number[]): void {
  for (let j = 0; j < N; j++) {
    for (let a = 0; a < 3; a++) {
      const b = (a + 1) % 3;
      const c = (a + 2) % 3;
      jacobian[a * N + j] =
        xaxis[3 * j + b] * (tool[c] - xanchor[3 * j + c]) - xaxis[3 * j + c] * (tool[b] - xanchor[3 * j + b]);
      jacobian[(3 + a) * N + j] = xaxis[3 * j + a];
    }
  }
}

function findMobility({ M }: Dynamics): void {
  for (let i = 0, entry = 0; i < N; i++) {
    for (let j = 0; j <= i; j++, entry++) {
      mass[i * N + j] = M[entry];
      mass[j * N + i] = M[entry];
    }
  }
  factorise(mass, massFactor, N, 0, N);
  for (let a = 0; a < TASK; a++) {
    for (let j = 0; j < N; j++) row[j] = jacobian[a * N + j];
    solve(massFactor, row, N, 0, N);
    for (let b = 0; b <= a; b++) mobility[a * TASK + b] = rowTimes(jacobian, b, row);
  }
}

/**
 * Sets the arm's torques. `tool` is the hand's position, and `error` the shift and turn from its pose to its goal.
 * Whatever freedom is left pulls the joints toward `home`.
 */
export function driveArm(
  dynamics: Dynamics,
  tool: readonly number[],
  error: readonly number[],
  home: readonly number[],
): void {
  const { qpos, qvel, qfrc_bias, ctrl } = dynamics;
  findJacobian(dynamics, tool);
  findMobility(dynamics);

  // Position and orientation are uncoupled: each is weighed by its own 3 x 3 inertia.
  for (let a = 0; a < TASK; a++)
    wrench[a] = HAND_GAIN * error[a] - HAND_DAMPING * rowTimes(jacobian, a, qvel);
  for (let from = 0; from < TASK; from += 3) {
    factorise(mobility, factor, TASK, from, from + 3);
    solve(factor, wrench, TASK, from, from + 3);
  }

  // The pull toward home, less the wrench with which it would move the hand.
  for (let j = 0; j < N; j++) posture[j] = POSTURE_GAIN * (home[j] - qpos[j]) - POSTURE_DAMPING * qvel[j];
  for (let a = 0; a < TASK; a++) postureAtHand[a] = rowTimes(jacobian, a, posture);
  factorise(mobility, factor, TASK, 0, TASK);
  solve(factor, postureAtHand, TASK, 0, TASK);

  for (let j = 0; j < N; j++) {
    let torque = qfrc_bias[j] + rowTimes(mass, j, posture);
    for (let a = 0; a < TASK; a++) torque += jacobian[a * N + j] * (wrench[a] - postureAtHand[a]);
    ctrl[j] = torque;
  }
}
