// The durations of the goal rules. They are in seconds, so that an outcome does not depend on the control rate.

/** A change counts once it has lasted this long. */
export const HOLD_SECONDS = 0.25;
/** All goals must stay achieved for this long after the last one, so a stack that topples is no success. */
export const RUN_ON_SECONDS = 0.8;
/** An episode goes on for up to this long while the hand could still spoil its success. */
export const LONGEST_RUN_ON_SECONDS = 10;

/** The fewest control steps that last a duration. The allowance is for products such as 0.1 * 30, which round upward. */
export const stepsIn = (seconds: number, controlHz: number): number => Math.ceil(seconds * controlHz - 1e-9);
