// Whether a layout leaves the hand room for the goals that are not met by a plain grasp from above.
import { customSpot } from "../goals/custom/answers.ts";
import { distanceTo, outerRadius } from "../outline.ts";
import { occupiedArea } from "../placement/arrange.ts";
import { freeSpot } from "../placement/free-spot.ts";
import { inReach } from "../placement/workspace.ts";
import { isBuried, placeOf } from "../places.ts";
import type { Goal, SceneObject } from "../scene.ts";
import type { Simulation } from "../simulation.ts";
import { knobPoses, pressPose } from "./controls.ts";
import { hasEasyRoute } from "./pushing.ts";
import { isEasyToStand } from "./righting.ts";

/** Metres of room around an object at the spot that a user's module names. */
const SPOT_CLEARANCE = 0.015;

function hasRoom({ world, scene: { objects, goals } }: Simulation, goal: Goal, object: SceneObject): boolean {
  switch (goal.verb) {
    case "press":
      return pressPose(world, object) !== undefined;
    case "turn_on":
    case "turn_off":
      return knobPoses(world, object) !== undefined;
    case "stand": {
      const others = goals.flatMap((each) =>
        each.verb === "stand" ? each.objects.map((i) => objects[i].body) : [],
      );
      return (
        isBuried(world, object.body) ||
        isEasyToStand(
          world,
          object.body,
          others.filter((body) => body !== object.body),
        )
      );
    }
    case "push": {
      const spot = freeSpot(world, objects, object, placeOf(objects, world.spec, world.state.bodies, goal));
      return hasEasyRoute(world, objects, object, spot);
    }
    case "custom": {
      const spot = customSpot(world, objects, goal, object);
      if (!spot) return true;
      const isClear = (other: SceneObject): boolean =>
        other === object ||
        // What another goal moves may be gone by then.
        goals.some((each) => each.objects.includes(objects.indexOf(other))) ||
        other.kind === "mat" ||
        distanceTo(occupiedArea(other, world.spec, world.state.bodies[other.body]), spot) >
          outerRadius(object.outline) + SPOT_CLEARANCE;
      return inReach(world.spec.robot, spot) && objects.every(isClear);
    }
    default:
      return true;
  }
}

export function contactFault(simulation: Simulation): string | undefined {
  const { goals, objects } = simulation.scene;
  const given = goals.find((goal, i) => goal.verb === "custom" && simulation.trueState.verdicts[i].achieved);
  if (given) return `"${given.sentence}" holds from the start`;
  const blocked = [...new Set(goals)].find(
    (goal) => !goal.objects.every((object) => hasRoom(simulation, goal, objects[object])),
  );
  return blocked && `the hand has no room to ${blocked.sentence}`;
}
