// When a goal breaks a task's order for good.
import type { Order } from "../scene.ts";
import type { GoalLabel } from "./verdict.ts";

type Label = Pick<GoalLabel, "holds" | "reason">;

/**
 * `was` and `now` are a goal's verdicts at two steps in a row, and `inTurn` is whether all goals before it are achieved.
 * A button stays down, so one that goes down early, by whatever means, can never be pressed in its turn.
 */
export function breaksOrder(order: Order, was: Label, now: Label, inTurn: boolean): boolean {
  if (order === "any" || inTurn) return false;
  const wentDown = was.reason === "not-pressed" && now.reason !== "not-pressed";
  return wentDown || (order === "sequence" && !was.holds && now.holds);
}
