// Rapier's defaults cannot hold a grasp. test/sim/traps.test.js guards the values that can.
import { USUAL_GRIP } from "../robot/spec.ts";

export const PHYSICS_HZ = 200;
export const GRAVITY = 9.81;

export const SOLVER = {
  numSolverIterations: 4,
  /** With 1 or 2, a held object creeps out of the fingers. */
  numInternalPgsIterations: 8,
  /** At the default softness, fingers sink into what they hold. */
  contact_natural_frequency: 500,
  /** At 0.1 held objects creep, and at 0.02 fingers crush through light objects. */
  lengthUnit: 0.05,
  normalizedAllowedLinearError: 0.002,
  normalizedPredictionDistance: 0.06,
  /** Rapier sweeps fast bodies only against fixed ones, and we have none. */
  maxCcdSubsteps: 0,
};

/**
 * A Rapier contact bears a force in proportion to the lighter body's mass, and passes momentum on as slowly. With
 * `SOLVER` alone, the hand goes on through a 10 g napkin, and takes it through a lid. These values hold at 5 g, the
 * least that an object may weigh. They are slower, so `adaptive-solver.ts` uses them only while they are needed. Stiffer
 * contacts than these, without more iterations, make a squeezed body rattle its way through.
 */
export const LIGHT_BODY_SOLVERS = {
  /** While the hand touches a light body. */
  touched: { numSolverIterations: 8, numInternalPgsIterations: 4, contact_natural_frequency: 1200 },
  /** While it also strikes or presses. */
  pressed: { numSolverIterations: 32, numInternalPgsIterations: 4, contact_natural_frequency: 3000 },
};
/** Kilograms. From this mass up, `SOLVER` holds a body against the hand's full force. */
export const LIGHT_MASS = 0.04;
/** Kilograms. From this mass up, a body can crush a light one as the hand can. */
export const HEAVY_MASS = 1;

/**
 * While the hand is near nothing and every body sleeps, there are no contacts to find, and only the hand's own joints to solve.
 * Nothing that touches gets less than `SOLVER`: with half of it, a carried cube slips four times as far, and towers tremble.
 */
export const FREE_FLIGHT = {
  /** Metres that the hand must keep clear. It allows for the arc of a hand that turns. */
  clearance: 0.015,
  /** With fewer substeps, a hand that reverses at full speed ends millimetres from where it would. */
  solver: { numSolverIterations: 4, numInternalPgsIterations: 2, contact_natural_frequency: 500 },
};

/**
 * The torque that a round object needs to turn, as a share of its weight times its radius. Rapier drives a capsule or
 * cylinder that has begun to roll with about 0.007, so with damping alone it never stops.
 */
export const ROLLING_RESISTANCE = 0.02;

/** The hand is a dynamic body that motors pull after its target: a kinematic one launches what it pushes. */
export const HAND = {
  mass: 1,
  inertia: 0.02,
  linear: { stiffness: 4000, damping: 180, most: 80 },
  angular: { stiffness: 200, damping: 4, most: 12 },
};

export const FINGERS = {
  /** Far heavier than real fingers, because the solver lets objects creep out of light ones. */
  mass: 0.5,
  inertia: 0.002,
  friction: 1,
  /** The motors' gains suit this force and speed. They are scaled for a robot with another grip. */
  stiffness: 5000,
  damping: 100,
  ...USUAL_GRIP,
};

/** Distances are in metres, between a link of the arm and what it may hit. */
export const LINKS = {
  /** Once a link would touch something, it slows down within this gap as it closes in. */
  slowingGap: 0.03,
  /** It covers half of the gap in this many seconds, */
  halvingSeconds: 0.05,
  /** and this many metres a second more, which is the speed at which it pushes. */
  pushSpeed: 0.08,
  /** It stops this far from the table and from fixtures. Any nearer counts as touching. */
  fixedGap: 0.001,
  /** Its command goes this far into a loose object, which the servo turns into a light push. */
  pushDepth: 0.004,
  /** The links are bodies only while something is this near, or can be by the end of the step. */
  contactGap: 0.02,
  /** Of each such body. Their momentum is lost between steps, so they are light. */
  mass: 0.2,
  inertia: 0.004,
  friction: 0.3,
  /** Of each joint, in newton metres for each radian a second, and newton metres. */
  motor: { damping: 5, most: 2 },
};
