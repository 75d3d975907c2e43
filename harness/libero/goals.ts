// Turns each of LIBERO's predicates into a subgoal, with a sentence of its own.
import type { Predicate, Zone } from "../../scenes/libero/predicates.ts";
import { towards } from "../../scenes/placement/references.ts";
import type { Goal, SceneObject } from "../../scenes/scene.ts";
import { EXTREMES } from "../../scenes/task/task.ts";
import { InputError } from "../../sim/errors.ts";
import { idOf } from "../../sim/mujoco/model.ts";
import { compose, invert } from "../../sim/pose.ts";
import { TABLE, type WorldSpec } from "../../sim/spec.ts";
import type { Bodies } from "./bodies.ts";
import type { ExportedGoal, ExportedPlace } from "./exported.ts";
import { bodiesUnder, wordsOf } from "./objects.ts";
import type { PosedModel } from "./posed-model.ts";

interface Context {
  posed: PosedModel;
  bodies: Bodies;
  objects: readonly SceneObject[];
  world: WorldSpec;
}

const JOINT_GOALS = {
  open: { verb: "open", every: false, unmet: "not-open" },
  close: { verb: "close", every: true, unmet: "not-closed" },
  turnon: { verb: "turn_on", every: false, unmet: "not-on" },
  turnoff: { verb: "turn_off", every: true, unmet: "not-off" },
} as const;

/** Words in the name of a region that do not tell it from others. */
const PLAIN_WORDS = ["region", "contain", "cook", "heating", "init"];

/** Pixels of the main image. An object moves a few centimetres between starts, so a smaller lead over the others could be lost. */
const LEAST_LEAD = 10;

const named = ({ objects }: Context, name: string): number => objects.findIndex((each) => each.name === name);

/** The index of the object whose moving part is `body`, such as one drawer of a cabinet. Failing that, of the named object. */
function partOrWhole(context: Context, name: string, body: number): number {
  const part = context.objects.findIndex(({ movingParts }) => movingParts[0]?.body === body);
  return part >= 0 ? part : named(context, name);
}

const bodiesOf = (context: Context, name: string): number[] =>
  bodiesUnder(context.bodies.specs, context.objects[named(context, name)].body);

function zoneOf({ posed, bodies }: Context, { site, size }: NonNullable<ExportedPlace["region"]>): Zone {
  const id = idOf(posed.model, "SITE", site);
  const [body, pose] = [bodies.indexOf(posed.model.site_bodyid[id]) ?? TABLE, posed.poseOf("site", id)];
  return {
    body,
    pose: body === TABLE ? pose : compose(invert(bodies.specs[body].pose), pose),
    halfSize: size,
  };
}

/** "the left area of " for the site "desk_caddy_1_left_contain_region", and nothing for "basket_1_contain_region". */
function areaOf({ object, region }: ExportedPlace): string {
  const own = object ? region?.site.slice(object.length + 1) : region?.site.replace(/^.*?(table|floor)_/, "");
  const words = wordsOf(own ?? "")
    .split(" ")
    .filter((word) => word && !PLAIN_WORDS.includes(word));
  return words.length === 0 ? "" : `the ${words.join(" ")}${words.at(-1) === "side" ? "" : " area"} of `;
}

/** An object's label. One of several that look alike is told apart by where it starts, as the main camera sees them. */
function nameOf({ objects, world }: Context, object: number): string {
  const { label } = objects[object];
  const others = objects.filter((each, i) => i !== object && each.label === label);
  if (others.length === 0) return label;
  const leads = EXTREMES.map((word) => {
    const along = ({ body }: SceneObject): number => towards(word, world, world.bodies[body].pose);
    return { word, lead: along(objects[object]) - Math.max(...others.map(along)) };
  });
  const { word, lead } = leads.reduce((best, each) => (each.lead > best.lead ? each : best));
  return `${lead > LEAST_LEAD ? word : "middle"} ${label}`;
}

function placingGoal(context: Context, goal: Extract<ExportedGoal, { destination: unknown }>): Goal {
  const { predicate: relation, destination: place } = goal;
  const [object, bodies] = [named(context, goal.object), bodiesOf(context, goal.object)];
  const base = place.object ? bodiesOf(context, place.object) : [];
  const zone = place.region && zoneOf(context, place.region);
  const predicate: Predicate = !zone
    ? { type: "on-object", bodies, base }
    : relation === "in"
      ? { type: "in-zone", bodies, zone }
      : { type: "on-zone", bodies, zone, base };
  const destination = place.object ? partOrWhole(context, place.object, zone?.body ?? base[0]) : "table";
  const holder = destination === "table" ? undefined : context.objects[destination];
  const area = holder?.kind === "drawer" ? "" : areaOf(place);
  const sentence = `put the ${nameOf(context, object)} ${relation} ${area}the ${destination === "table" ? destination : nameOf(context, destination)}`;
  return { verb: "put", objects: [object], relation, destination, sentence, predicate };
}

export function goalOf(context: Context, goal: ExportedGoal): Goal {
  if ("destination" in goal) return placingGoal(context, goal);
  const { model } = context.posed;
  const { verb, ...rule } = JOINT_GOALS[goal.predicate];
  const bodies = goal.joints.flatMap(
    (name) => context.bodies.indexOf(model.jnt_bodyid[idOf(model, "JOINT", name)]) ?? [],
  );
  if (bodies.length === 0 || !bodies.every((body) => context.bodies.specs[body].joint))
    throw new InputError(`its goal to ${wordsOf(verb)} "${goal.object}" names no joint that slides or turns`);
  const object =
    bodies.length === 1 ? partOrWhole(context, goal.object, bodies[0]) : named(context, goal.object);
  const predicate: Predicate = {
    type: "joints",
    bodies,
    threshold: goal.threshold,
    above: goal.above,
    ...rule,
  };
  return {
    verb,
    objects: [object],
    sentence: `${wordsOf(verb)} the ${nameOf(context, object)}`,
    predicate,
  };
}
