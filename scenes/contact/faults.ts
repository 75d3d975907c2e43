// Whether a layout leaves the hand room for the goals that are not met by a plain grasp from above.
import { freeSpot } from "../placement/free-spot.ts";
import { isBuried, placeOf } from "../places.ts";
import type { Goal, SceneObject } from "../scene.ts";
import type { Simulation } from "../simulation.ts";
import { knobPoses, pressPose } from "./controls.ts";
import { hasEasyRoute } from "./pushing.ts";
import { planRighting } from "./righting.ts";

function hasRoom({ world, scene: { objects } }: Simulation, goal: Goal, object: SceneObject): boolean {
  switch (goal.verb) {
    case "press":
      return pressPose(world, object) !== undefined;
    case "turn_on":
    case "turn_off":
      return knobPoses(world, object) !== undefined;
    case "stand":
      return isBuried(world, object.body) || planRighting(world, object.body)?.isSure === true;
    case "push": {
      const spot = freeSpot(world, objects, object, placeOf(objects, world.spec, world.state.bodies, goal));
      return hasEasyRoute(world, objects, object, spot);
    }
    default:
      return true;
  }
}

export function contactFault(simulation: Simulation): string | undefined {
  const { goals, objects } = simulation.scene;
  const blocked = [...new Set(goals)].find(
    (goal) => !goal.objects.every((object) => hasRoom(simulation, goal, objects[object])),
  );
  return blocked && `the hand has no room to ${blocked.sentence}`;
}
