// What is drawn of one of tableloop's own worlds, grouped by the frame that it moves with. It runs in Node and in the browser.
import { ID } from "../camera.ts";
import { bodyFrame, linkFrame, WORLD_FRAME } from "../frames.ts";
import { box, type Visual } from "../shapes.ts";
import { TABLE_THICKNESS, type WorldSpec } from "../spec.ts";

export interface VisualGroup {
  /** An index into `framePoses`. */
  frame: number;
  /** Its value in the id image. The room counts as background. */
  id: number;
  visuals: readonly Visual[];
}

/** The table comes first, and has one visual. */
export function groupsOf({ table, robot, bodies, scenery }: WorldSpec): VisualGroup[] {
  const { x, y, color, finish } = table;
  const top = box(
    [x[1] - x[0], y[1] - y[0], TABLE_THICKNESS],
    [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, -TABLE_THICKNESS / 2],
  );
  const robotParts = [...robot.links, robot.gripper.palm, ...robot.gripper.fingers];
  return [
    { frame: WORLD_FRAME, id: ID.table, visuals: [{ ...top, color, finish }] },
    { frame: WORLD_FRAME, id: ID.robot, visuals: robot.base.visuals },
    ...robotParts.map(({ visuals }, i) => ({ frame: linkFrame(i), id: ID.robot, visuals })),
    ...bodies.map(({ visuals }, i) => ({ frame: bodyFrame(robot, i), id: ID.firstBody + i, visuals })),
    { frame: WORLD_FRAME, id: ID.background, visuals: scenery?.room ?? [] },
  ];
}

/** Whether it has more than plain colours and the table's pattern: scenery, stored meshes or an image on the table. */
export const isTextured = (spec: WorldSpec): boolean =>
  spec.scenery !== undefined ||
  spec.table.texture !== undefined ||
  groupsOf(spec).some(({ visuals }) => visuals.some(({ shape }) => shape.type === "stored"));
