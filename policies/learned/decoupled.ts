// GroundedPlanBench's decoupled planning: the steps keep only their names, and each name is looked up by itself.
import { chooseTrack } from "./choose-track.ts";
import type { Detection } from "./detector.ts";
import { destinationBox, firstSpotBox } from "./marks.ts";
import type { PlannedStep } from "./planner.ts";
import { Tracks } from "./tracks.ts";

export function groundedByName(steps: readonly PlannedStep[], objects: readonly Detection[]): PlannedStep[] {
  const tracks = new Tracks();
  tracks.update(objects);
  const named = (name: string): Detection => chooseTrack(tracks.all, { name }).first;
  return steps.map(({ subgoal: { marks: _, ...subgoal } }) => {
    const object = named(subgoal.object);
    const { destination, part } = subgoal;
    if (!destination) return { subgoal, object: object.box };
    const holder = destination === "table" ? undefined : named(destination);
    const spot = firstSpotBox(object, holder, part, objects);
    return {
      subgoal: { ...subgoal, marks: { point: object.point, box: spot } },
      object: object.box,
      destination: destinationBox(holder, part, spot),
    };
  });
}
