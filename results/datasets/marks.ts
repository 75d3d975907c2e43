// The marks of a queried subgoal. Every row has them and they are right, so that they do not give its label away.
import { handleBox, spotBox } from "../../policies/oracle/boxes.ts";
import type { Box, Marks } from "../../policies/parts.ts";
import { centreOf } from "../../policies/prompt.ts";
import { depthInside } from "../../scenes/outline.ts";
import { referenceCamera } from "../../scenes/placement/workspace.ts";
import { placeOf } from "../../scenes/places.ts";
import type { Goal, Target, Thing } from "../../scenes/scene.ts";
import { project, unprojectToHeight } from "../../sim/camera.ts";
import { ORIGIN, toLocal, toWorld } from "../../sim/pose.ts";
import type { EpisodeRecord } from "../record.ts";
import { sameStep } from "../scores/match.ts";

/** The policy's last box that lies on the destination, or else its first to come, or else the middle of the place. */
function placeBox({ scene, steps }: EpisodeRecord, step: number, goal: Goal & Target, thing: Thing): Box {
  const { things, world } = scene;
  const labels = things.map(({ label }) => label);
  const said = new Set(steps.flatMap(({ directive }) => directive?.subgoal.sentence ?? []));
  const meant = [...said].filter((sentence) => sameStep(sentence, goal.sentence, labels));
  const { frame, region } = placeOf(things, world, steps[step].bodies, goal);
  const isRight = ({ directive }: (typeof steps)[number]): boolean => {
    if (!directive?.marks || !meant.includes(directive.subgoal.sentence)) return false;

    const height = frame.position[2] + region.floor;
    const spot = unprojectToHeight(referenceCamera(world), centreOf(directive.marks.box), height);
    return depthInside(region.outline, toLocal(frame, spot)) + region.flare >= 0;
  };
  const shown = (steps.slice(0, step + 1).findLast(isRight) ?? steps.find(isRight))?.directive?.marks;

  return shown?.box ?? spotBox(world, thing, toWorld(frame, [0, 0, region.floor]));
}

/** The point is where the object stood at the start. */
export function marksOf(record: EpisodeRecord, step: number, goal: Goal, thing: Thing): Marks {
  const { world } = record.scene;
  const [{ bodies }] = record.steps;
  return {
    point: project(referenceCamera(world), toWorld(bodies[thing.body], thing.handle ?? ORIGIN)),
    box:
      goal.verb === "put" ? placeBox(record, step, goal, thing) : handleBox(world, thing, bodies, goal.verb),
  };
}
