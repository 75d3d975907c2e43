// Carries an object over its destination, and lets go just above it.

import type { PutGoal } from "../../../scenes/goals/verbs/put.ts";
import { isSmall, overlongAxis } from "../../../scenes/places.ts";
import { handledBody, isInOrOn, isPlacement, ON_TABLE, sameTarget } from "../../../scenes/scene.ts";
import { toWorld } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { placeFor } from "../directive.ts";
import { LOOSE, TIGHT } from "../hand-controller.ts";
import { Leaning } from "../leaning.ts";
import { type Hold, planRelease } from "../release.ts";
import { planStandingIn } from "../standing-in.ts";
import { threading } from "../threading.ts";
import type { Skill } from "./skill.ts";

export const put: Skill<PutGoal> = {
  appliesTo: () => true,

  interpret({ sentence, relation, part }, { scene, object, destination }) {
    if (destination === undefined) return undefined;
    const usual = destination !== "table" && scene.objects[destination].inside ? "in" : "on";
    return { verb: "put", objects: [object], sentence, destination, relation: relation ?? usual, part };
  },

  waitsFor: (goal, other, state) =>
    isPlacement(other) &&
    other.objects[0] !== goal.objects[0] &&
    (other.objects.some((object) => object === goal.destination || state.occupants(goal).includes(object)) ||
      state.isOver(other.objects, goal.objects)),

  clearSurplus(goal, goals, state) {
    const asked = goals.filter((other) => isPlacement(other) && other.objects[0] === goal.objects[0]).length;
    const there = goal.objects.filter((object) => sameTarget(state.places[object], goal));
    if (goal.destination !== "table") for (const object of there.slice(asked)) state.setAside(object);
  },

  prepare(goal, state) {
    const { places, placed } = state;
    const cost = (object: number): number =>
      4 * Number(placed.has(object)) +
      (sameTarget(places[object], goal)
        ? 0
        : 1 + Number(state.at(({ destination }) => destination === object).length > 0));
    const [object] = goal.objects.toSorted((a, b) => cost(a) - cost(b));
    placed.add(object);
    if (sameTarget(places[object], goal)) return;
    // A bowl is carried level, with what is in it.
    state.uncover(object, { keepsContents: true });
    state.openUp([goal, ...(goal.destination === "table" ? [] : state.under(goal.destination))]);
    for (const occupant of state.occupants(goal)) if (!placed.has(occupant)) state.setAside(occupant);
    places[object] = isInOrOn(goal.relation) ? goal : ON_TABLE;
  },

  control({ simulation, hand }) {
    const { world } = simulation;
    /** Chosen once, since the hand cannot turn the object end for end on the way. */
    let endFirst: Hold | undefined;
    const leaning = new Leaning(world);
    const thread = threading(world, hand);
    return {
      move({ object, to }) {
        if (!to) return hand.withdraw();
        const [body, place] = [handledBody(object), placeFor(simulation, to.target)];
        const hanging = place.pegs && thread(body, place.pegs);
        if (hanging) return hanging;
        const spot = toWorld(place.frame, to.spot);
        const axis = to.target.relation === "in" && !place.seated && overlongAxis(world, body, place);
        if (axis)
          endFirst ??= planStandingIn(world, body, axis, spot, (release) => hand.approach(release, TIGHT));
        const hold = (axis && endFirst) || { tilt: hand.carryingTilt(body), load: hand.loadOf(body) };
        const release = leaning.clear(planRelease(world, body, spot, hold), body, (tilt) =>
          planRelease(world, body, spot, { ...hold, tilt }),
        );
        return hand.descend(hand.approach(release, isSmall(place) ? TIGHT : LOOSE), CLOSE, OPEN);
      },
    };
  },
};
