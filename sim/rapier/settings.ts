// Rapier's defaults cannot hold a grasp. test/sim/traps.test.js guards the values that can.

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
  stiffness: 5000,
  damping: 100,
  /** Newtons with which each finger squeezes. */
  force: 40,
  /** Metres a second, for each finger. */
  speed: 0.1,
};
