// Carries an object over its destination, and lets go just above it.

import type { PutGoal } from "../../../scenes/goals/verbs/put.ts";
import { isSmall } from "../../../scenes/places.ts";
import { isInOrOn, isPlacement, ON_TABLE, sameTarget } from "../../../scenes/scene.ts";
import { toWorld } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { placeFor } from "../directive.ts";
import { LOOSE, TIGHT } from "../hand.ts";
import { planRelease } from "../release.ts";
import type { Skill } from "./skill.ts";

export const put: Skill<PutGoal> = {
  appliesTo: () => true,

  interpret({ sentence, relation, part }, { scene, object, destination }) {
    if (destination === undefined) return undefined;
    const usual = destination !== "table" && scene.objects[destination].inside ? "in" : "on";
    return { verb: "put", objects: [object], sentence, destination, relation: relation ?? usual, part };
  },

  waitsFor: (goal, other, forecast) =>
    isPlacement(other) &&
    other.objects[0] !== goal.objects[0] &&
    (other.objects.some(
      (object) => object === goal.destination || forecast.occupants(goal).includes(object),
    ) ||
      forecast.isOver(other.objects, goal.objects)),

  clearSurplus(goal, goals, forecast) {
    const asked = goals.filter((other) => isPlacement(other) && other.objects[0] === goal.objects[0]).length;
    const there = goal.objects.filter((object) => sameTarget(forecast.places[object], goal));
    if (goal.destination !== "table") for (const object of there.slice(asked)) forecast.setAside(object);
  },

  prepare(goal, forecast) {
    const { places, placed } = forecast;
    const cost = (object: number): number =>
      4 * Number(placed.has(object)) +
      (sameTarget(places[object], goal)
        ? 0
        : 1 + Number(forecast.at(({ destination }) => destination === object).length > 0));
    const [object] = goal.objects.toSorted((a, b) => cost(a) - cost(b));
    placed.add(object);
    if (sameTarget(places[object], goal)) return;
    forecast.uncover(object);
    forecast.openUp([goal, ...(goal.destination === "table" ? [] : forecast.under(goal.destination))]);
    for (const occupant of forecast.occupants(goal)) if (!placed.has(occupant)) forecast.setAside(occupant);
    places[object] = isInOrOn(goal.relation) ? goal : ON_TABLE;
  },

  control: ({ simulation, hand }) => ({
    move({ object, to }) {
      if (!to) return hand.withdraw();
      const place = placeFor(simulation, to.target);
      const release = planRelease(simulation.world, object.body, toWorld(place.frame, to.spot));
      return hand.descend(hand.approach(release, isSmall(place) ? TIGHT : LOOSE), CLOSE, OPEN);
    },
  }),
};
