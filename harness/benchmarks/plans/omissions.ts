// Which plans a dataset takes.

/**
 * `unsolved`: the episode's moves do not solve the task. `hidden`: the first frame does not show something that they handle.
 * `unclear`: a box would name something else. `long`: it has more actions than the last bin.
 */
export type Omission = "unsolved" | "hidden" | "unclear" | "long";

/** GroundedPlanBench's, each with its most actions. */
export const LENGTH_BINS = { "1-4": 4, "5-8": 8, "9-26": 26 };
