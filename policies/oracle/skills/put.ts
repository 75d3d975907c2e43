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

  interpret({ sentence, relation, part }, { scene, thing, destination }) {
    if (destination === undefined) return undefined;
    const usual = destination !== "table" && scene.things[destination].inside ? "in" : "on";
    return { verb: "put", things: [thing], sentence, destination, relation: relation ?? usual, part };
  },

  waitsFor: (goal, other, forecast) =>
    isPlacement(other) &&
    other.things[0] !== goal.things[0] &&
    (other.things.some((thing) => thing === goal.destination || forecast.occupants(goal).includes(thing)) ||
      forecast.isOver(other.things, goal.things)),

  clearSurplus(goal, goals, forecast) {
    const asked = goals.filter((other) => isPlacement(other) && other.things[0] === goal.things[0]).length;
    const there = goal.things.filter((thing) => sameTarget(forecast.places[thing], goal));
    if (goal.destination !== "table") for (const thing of there.slice(asked)) forecast.setAside(thing);
  },

  prepare(goal, forecast) {
    const { places, placed } = forecast;
    const cost = (thing: number): number =>
      4 * Number(placed.has(thing)) +
      (sameTarget(places[thing], goal)
        ? 0
        : 1 + Number(forecast.at(({ destination }) => destination === thing).length > 0));
    const [thing] = goal.things.toSorted((a, b) => cost(a) - cost(b));
    placed.add(thing);
    if (sameTarget(places[thing], goal)) return;
    forecast.uncover(thing);
    forecast.openUp([goal, ...(goal.destination === "table" ? [] : forecast.under(goal.destination))]);
    for (const occupant of forecast.occupants(goal)) if (!placed.has(occupant)) forecast.setAside(occupant);
    places[thing] = isInOrOn(goal.relation) ? goal : ON_TABLE;
  },

  control: ({ simulation, hand }) => ({
    move({ thing, to }) {
      if (!to) return hand.withdraw();
      const place = placeFor(simulation, to.target);
      const release = planRelease(simulation.world, thing.body, toWorld(place.frame, to.spot));
      return hand.descend(hand.approach(release, isSmall(place) ? TIGHT : LOOSE), CLOSE, OPEN);
    },
  }),
};
