import { OPEN_SHARE } from "../../scenes/goals/clauses.ts";
import { planGrasp } from "../../scenes/grasp.ts";
import { cellAt, isSmall, placeOf } from "../../scenes/places.ts";
import {
  handledBody,
  holderOf,
  isArticulated,
  ON_TABLE,
  sameTarget,
  type Target,
} from "../../scenes/scene.ts";
import { putSentence } from "../../scenes/sentences.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Intent } from "./intents.ts";

/** The planner's symbolic state: where each object is and what is open, after the steps planned so far. */
export class PlanState {
  readonly steps: Intent[] = [];
  readonly #simulation: Simulation;
  /** For each object, what it is in or on, and whether its inside can be reached. */
  readonly places: Target[];
  readonly open: boolean[];
  /** Objects that a goal of the plan has put where they are. */
  readonly placed = new Set<number>();

  constructor(simulation: Simulation) {
    const { scene, world } = simulation;
    this.#simulation = simulation;
    this.open = scene.objects.map(
      (each) => !isArticulated(each) || world.openShare(handledBody(each)) >= OPEN_SHARE,
    );
    this.places = scene.objects.map(({ body }) => {
      const below = world.supports(body);
      const destination = scene.objects.findIndex(
        (other) => other.body !== body && (below.includes(holderOf(other)) || below.includes(other.body)),
      );
      if (destination < 0) return ON_TABLE;
      const owner = scene.objects[destination];
      const relation = owner.inside && below.includes(holderOf(owner)) ? "in" : "on";
      return { relation, destination, part: cellAt(owner, world.state.bodies, world.centreOfMass(body)) };
    });
  }

  /** The places that an object is in or on, from the nearest down. */
  under(object: number): (Target & { destination: number })[] {
    const chain: (Target & { destination: number })[] = [];
    let place = this.places[object];
    while (place.destination !== "table" && chain.length < this.places.length) {
      chain.push({ ...place, destination: place.destination });
      place = this.places[place.destination];
    }
    return chain;
  }

  isOver(upper: readonly number[], lower: readonly number[]): boolean {
    return upper.some((object) => this.under(object).some(({ destination }) => lower.includes(destination)));
  }

  at(wanted: (place: Target) => boolean): number[] {
    return this.places.flatMap((place, object) => (wanted(place) ? [object] : []));
  }

  /** What stands in a place that takes only one object. */
  occupants(target: Target): number[] {
    const { scene, world } = this.#simulation;
    return isSmall(placeOf(scene.objects, world.spec, world.state.bodies, target))
      ? this.at((place) => sameTarget(place, target))
      : [];
  }

  openUp(places: readonly Target[]): void {
    for (const { relation, destination } of places) {
      if (relation !== "in" || destination === "table" || this.open[destination]) continue;
      this.open[destination] = true;
      const { label } = this.#simulation.scene.objects[destination];
      this.steps.push({ verb: "open", objects: [destination], sentence: `open the ${label}` });
    }
  }

  /** Adds the steps that make an object reachable: opens what holds it, and clears what is on or in it. */
  uncover(object: number, { keepsContents = false } = {}): void {
    this.openUp(this.under(object));
    const { scene, world } = this.#simulation;
    // What sticks out of a container can leave the hand no room to take it.
    const staysFull = (): boolean =>
      keepsContents && planGrasp(world, scene.objects[object].body)?.clear === true;
    const covers = this.at(
      ({ relation, destination }) => destination === object && !(relation === "in" && staysFull()),
    );
    for (const cover of covers) this.setAside(cover);
  }

  setAside(object: number): void {
    const { objects } = this.#simulation.scene;
    this.places[object] = ON_TABLE;
    this.uncover(object);
    const sentence = putSentence(`the ${objects[object].label}`, ON_TABLE, objects);
    this.steps.push({ verb: "put", objects: [object], ...ON_TABLE, sentence });
  }
}
