// robosuite's OSC_POSE controller and Panda gripper, with the values that LIBERO runs them at.

export const TICK_HZ = 500;
/** The controller's gains and the gripper's speed suit this rate alone. */
export const CONTROL_HZ = 20;
/** The stiffness of the hand's position and orientation, and of the arm's posture. All are critically damped. */
export const HAND_GAIN = 150;
export const POSTURE_GAIN = 10;
/** How far ahead of the hand a full command sets its goal, in metres and radians, along and about each axis. */
export const GOAL_LEAD = [0.05, 0.05, 0.05, 0.5, 0.5, 0.5];
/** How far the hand really goes in a step under a steady full command. The `libero` preset scales by the same. */
export const FULL_STEP = [0.0131, 0.0131, 0.0131, 0.15, 0.125, 0.13];
/** How far the fingers' target moves in a tick, where -1 is closed and 1 is open. */
export const FINGER_SPEED = 0.01;
/**
 * A body is parked while all its speeds and accelerations are under these, in metres or radians, and nothing awake is within `gap` metres.
 * One that would creep at that speed ends 0.5 mm short after LIBERO's longest episode.
 */
export const PARKING = { speed: 2e-5, acceleration: 0.01, gap: 0.005 };
/** Contacts and constraints of one tick must fit in this. The fullest scene needs under a tenth of it. */
export const WORKING_MEMORY = "16M";
