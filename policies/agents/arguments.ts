// Checks what an agent gives its arm. Each function throws `AgentFault`, with what would be right.
import { inspect } from "node:util";
import type { ImageSize, Pixel } from "../../sim/camera.ts";
import { AgentFault } from "../../sim/errors.ts";
import { pointingDown, type Quat, type Vec3 } from "../../sim/pose.ts";
import { type Action, type ActionSpace, actionFault } from "../../sim/robot/action-spaces.ts";

const MOST_ITEMS = 64;
/** Far past any arm's reach, yet small enough that no square overflows. */
const MAX_MAGNITUDE = 1e9;

const shown = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 10, maxStringLength: 60, breakLength: Infinity }).slice(0, 200);

const isNumber = (value: unknown): value is number =>
  typeof value === "number" && Math.abs(value) <= MAX_MAGNITUDE;

const listOf = (value: unknown): unknown[] | undefined =>
  Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<unknown>) : undefined;

function numbersOf(value: unknown, count: number): number[] | undefined {
  const items = listOf(value);
  return items?.length === count && items.every(isNumber) ? items : undefined;
}

/** A copy for the record. What JSON cannot hold, or is large, becomes a short text. */
export function asRecorded(value: unknown, isItem = false): unknown {
  if (value === undefined || value === null) return null;
  if (isNumber(value) || typeof value === "boolean") return value;
  if (typeof value === "string") return value.slice(0, MOST_ITEMS);
  const items = isItem ? undefined : listOf(value);
  return items && items.length <= MOST_ITEMS ? items.map((item) => asRecorded(item, true)) : shown(value);
}

export function checkedPoint(value: unknown): Vec3 {
  const point = numbersOf(value, 3);
  if (point) return [point[0], point[1], point[2]];
  const hint =
    value instanceof Promise
      ? ". Put await before the call that gave it"
      : value === null
        ? ". locate gives that for a pixel that sees nothing"
        : "";
  throw new AgentFault(`moveTo takes a point [x, y, z] in metres, not ${shown(value)}${hint}`);
}

export function checkedOrientation(value: unknown): Quat | undefined {
  if (value === undefined || value === null) return undefined;
  if (isNumber(value)) return pointingDown(value);
  const [x, y, z, w] = numbersOf(value, 4) ?? [];
  const size = Math.hypot(x, y, z, w);
  if (size > 1e-6) return [x / size, y / size, z / size, w / size];
  throw new AgentFault(
    `an orientation is a quaternion [x, y, z, w], or the yaw in radians of a hand that points down, not ${shown(value)}`,
  );
}

export function checkedPixel(x: unknown, y: unknown, { width, height }: ImageSize): Pixel {
  if (isNumber(x) && isNumber(y) && x >= 0 && x <= width && y >= 0 && y <= height) return [x, y];
  throw new AgentFault(
    `locate takes a camera, x from 0 to ${width} and y from 0 to ${height}, not ${shown(x)} and ${shown(y)}. For a picture of another size, give that size after y`,
  );
}

export function checkedAction(value: unknown, space: ActionSpace, jointCount: number): Action {
  const action = listOf(value);
  const fault = action
    ? actionFault(space, jointCount, action)
    : `step takes one ${space} action, as a list of numbers, not ${shown(value)}`;
  if (fault) throw new AgentFault(fault);
  return action as Action;
}
