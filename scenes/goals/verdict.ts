/**
 * Why a goal holds or does not: the first clause that fails. The list runs from furthest to nearest.
 * docs/goals.md gives the unit of each one's margin.
 */
export const REASONS = [
  "lifted",
  "outside",
  "not-open",
  "not-closed",
  "not-on",
  "not-off",
  "not-pressed",
  "not-upright",
  "unmet",
  "handled",
  "not-scooped",
  "not-brought",
  "grasped",
  "unsupported",
  "touched",
  "moving",
  "settling",
  "surplus",
  "out-of-turn",
  "ok",
] as const;

export type Reason = (typeof REASONS)[number];

export interface ReasonAndMargin {
  reason: Reason;
  /** Negative by as much as the clause is missed, or positive by the room that is left. */
  margin: number;
}

export interface GoalLabel extends ReasonAndMargin {
  /** It is true of the scene now. */
  holds: boolean;
  /** It is credited, given the task's order. */
  achieved: boolean;
}
