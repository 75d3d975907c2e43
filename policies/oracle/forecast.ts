import { OPEN_SHARE } from "../../scenes/goals/clauses.ts";
import { cellAt, isSmall, placeOf } from "../../scenes/places.ts";
import { ON_TABLE, sameTarget, type Target } from "../../scenes/scene.ts";
import { putSentence } from "../../scenes/sentences.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Intent } from "./intents.ts";

/** What is where and what is open, as the plan so far leaves it. */
export class Forecast {
  readonly steps: Intent[] = [];
  readonly #simulation: Simulation;
  /** For each thing, what it is in or on, and whether its inside can be reached. */
  readonly places: Target[];
  readonly open: boolean[];
  /** Things that a goal of the plan has put where they are. */
  readonly placed = new Set<number>();

  constructor(simulation: Simulation) {
    const { scene, world } = simulation;
    this.#simulation = simulation;
    this.open = scene.things.map(({ handle, body }) => !handle || world.openShare(body) >= OPEN_SHARE);
    this.places = scene.things.map(({ base }) => {
      const below = world.supports(base);
      const destination = scene.things.findIndex(
        (other) => other.base !== base && (below.includes(other.holder) || below.includes(other.base)),
      );
      if (destination < 0) return ON_TABLE;
      const owner = scene.things[destination];
      const relation = owner.inside && below.includes(owner.holder) ? "in" : "on";
      return { relation, destination, part: cellAt(owner, world.state.bodies, world.centreOfMass(base)) };
    });
  }

  /** The places that a thing is in or on, from the nearest down. */
  under(thing: number): (Target & { destination: number })[] {
    const chain: (Target & { destination: number })[] = [];
    for (
      let place = this.places[thing];
      place.destination !== "table" && chain.length < this.places.length;
      place = this.places[place.destination]
    ) {
      chain.push({ ...place, destination: place.destination });
    }
    return chain;
  }

  isOver(upper: readonly number[], lower: readonly number[]): boolean {
    return upper.some((thing) => this.under(thing).some(({ destination }) => lower.includes(destination)));
  }

  at(wanted: (place: Target) => boolean): number[] {
    return this.places.flatMap((place, thing) => (wanted(place) ? [thing] : []));
  }

  /** What stands in a place that takes only one thing. */
  occupants(target: Target): number[] {
    const { scene, world } = this.#simulation;
    return isSmall(placeOf(scene.things, world.spec, world.state.bodies, target))
      ? this.at((place) => sameTarget(place, target))
      : [];
  }

  openUp(places: readonly Target[]): void {
    for (const { relation, destination } of places) {
      if (relation !== "in" || destination === "table" || this.open[destination]) continue;
      this.open[destination] = true;
      this.steps.push({
        verb: "open",
        things: [destination],
        sentence: `open the ${this.#simulation.scene.things[destination].label}`,
      });
    }
  }

  /** Makes a thing free to take. */
  uncover(thing: number): void {
    this.openUp(this.under(thing));
    for (const cover of this.at(({ destination }) => destination === thing)) this.setAside(cover);
  }

  setAside(thing: number): void {
    const { things } = this.#simulation.scene;
    this.places[thing] = ON_TABLE;
    this.uncover(thing);
    this.steps.push({
      verb: "put",
      things: [thing],
      ...ON_TABLE,
      sentence: putSentence(`the ${things[thing].label}`, ON_TABLE, things),
    });
  }
}
