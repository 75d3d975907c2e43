// Draws the marks of a step in an imported scene, and reads a directive back as an object and a site.
import { takesDestination, VERBS } from "../../../scenes/goals/verbs/index.ts";
import { graspedBody } from "../../../scenes/places.ts";
import { handledBody, type SceneObject } from "../../../scenes/scene.ts";
import { AgentFault } from "../../../sim/errors.ts";
import { add, subtract, type Vec3 } from "../../../sim/pose.ts";
import { handBox, spotBox } from "../../boxes.ts";
import type { Box, Directive, Grounding } from "../../parts.ts";
import { centreOf } from "../../prompt.ts";
import type { OracleContext } from "../context.ts";
import type { Intent } from "../intents.ts";
import { tableHeight } from "./clearance.ts";
import { type Site, siteAt, siteOf } from "./sites.ts";

export interface Reading {
  object: SceneObject;
  /** For a verb with a destination. It follows a container that is nudged. */
  site?(): Site;
}

/** Points at the step's object, and boxes the spot where it should go. */
export function importedGrounding({ simulation, intents, view }: OracleContext): Grounding {
  return {
    ground({ plan, index }) {
      const { scene, world } = simulation;
      const intent = plan.map((step) => intents.of(step))[index];
      if (!intent)
        throw new AgentFault(
          `the plan's step "${plan[index].sentence}" names something that is not in the scene`,
        );
      const object = scene.objects[intent.objects[0]];
      const box =
        "destination" in intent
          ? spotBox(world.spec, object, siteOf(simulation, intent).spot)
          : handBox(world.spec, VERBS[intent.verb].handGoal(object, world.spec, world.state.bodies));
      return { point: view.pointOn(object), box };
    },
  };
}

/** The site that a box marks: the step's own, or a goal's, if the box's centre is within it, or else one on what fills the box. */
function readBox(
  context: OracleContext,
  box: Box,
  moved: SceneObject,
  intent: Intent | undefined,
): () => Site {
  const { simulation, view } = context;
  const { scene, world } = simulation;
  const markedAt = (z: number): Vec3 => view.pointAtHeight(centreOf(box), z);
  for (const step of [...(intent ? [intent] : []), ...scene.goals]) {
    if (!("destination" in step)) continue;
    const { spot, centre, half } = siteOf(simulation, step);
    const marked = markedAt(spot[2]);
    if (half.some((size, axis) => Math.abs(marked[axis] - centre[axis]) > size)) continue;
    const offset = subtract(marked, spot);
    return () => {
      const site = siteOf(simulation, step);
      return { ...site, spot: add(site.spot, offset) };
    };
  }
  const destination = view.destinationIn(box, moved);
  if (destination === "table") return () => siteAt(markedAt(tableHeight(world.spec)));
  const [objects, relation] = [
    [scene.objects.indexOf(moved)],
    scene.objects[destination].movingParts[0]?.holds ? "in" : "on",
  ] as const;
  const goal = scene.goals.find((each) => "destination" in each && each.destination === destination);
  const step =
    goal && "destination" in goal
      ? goal
      : { verb: "put" as const, objects: [...objects], relation, destination, sentence: "" };
  return () => siteOf(simulation, step);
}

/** Marks take priority over names. Nothing, if the directive points at no object. */
export function readDirective(
  context: OracleContext,
  { subgoal, marks, phase }: Directive,
): Reading | undefined {
  const { simulation, intents, view } = context;
  const { scene, world } = simulation;
  const intent = intents.of(subgoal);
  const named = intent && scene.objects[intent.objects[0]];
  const held =
    phase === "deliver" ? scene.objects.find((each) => handledBody(each) === graspedBody(world)) : undefined;
  const object = held ?? (marks ? view.objectAt(marks.point, subgoal.object) : named);
  if (!object || !takesDestination(subgoal.verb)) return object && { object };
  if (marks) return { object, site: readBox(context, marks.box, object, intent) };
  return intent && "destination" in intent ? { object, site: () => siteOf(simulation, intent) } : undefined;
}
