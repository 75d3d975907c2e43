// The shipped grounding. It sees only the main picture, and the steps of any planner.
import { KINDS } from "../../scenes/catalogue/index.ts";
import { CROWD } from "../../scenes/placement/free-spot.ts";
import { isSmall } from "../../scenes/places.ts";
import { isInOrOn } from "../../scenes/scene.ts";
import { AgentFault } from "../../sim/errors.ts";
import { add, type Vec3 } from "../../sim/pose.ts";
import { spotBox } from "../boxes.ts";
import { names } from "../names.ts";
import type { Grounding, Marks, Situation, Subgoal } from "../parts.ts";
import { centreOf } from "../prompt.ts";
import { chooseTrack, classesNamed, fits } from "./choose-track.ts";
import { type Detect, type Detection, indexOfLargest } from "./detector.ts";
import { isOpen, pixelOf, placeIn, positionOf, restsOn, STANDARD_WORLD } from "./geometry.ts";
import { handleMarks, spotFor } from "./marks.ts";
import { believed, type Track, Tracks } from "./tracks.ts";
import { isLoose, KNOWN_KINDS } from "./vocabulary.ts";

/** An object that has been carried off and is missing from this many pictures is taken to lie hidden where it was put. */
const MISSES_TO_GIVE_UP = 3;
/** No object is in sight for a name if none fits it better than this. */
const LEAST_FIT = 0.05;
/** Half the height of a usual object. */
const HIDDEN_HEIGHT = 0.02;

/** What a step's names have been taken to mean, and how its carrying has gone. */
interface Binding {
  object: Track;
  holder?: Track;
  isCarried?: boolean;
  misses: number;
  /** Spots to which the object has been carried before. */
  tried: Vec3[];
}

export class LearnedGrounding implements Grounding {
  readonly #detect: Detect;
  readonly #tracks = new Tracks();
  readonly #bindings = new Map<Subgoal, Binding>();

  constructor(detect: Detect) {
    this.#detect = detect;
  }

  #holderOf({ destination = "table", marks }: Subgoal, object?: Track): Track | undefined {
    if (names(destination, undefined)) return undefined;
    const others = this.#tracks.all.filter((track) => track !== object);
    return chooseTrack(others, { name: destination, mark: marks && centreOf(marks.box) });
  }

  /** An object that no picture shows is taken to lie in the middle of an open drawer or box, if there is one. */
  #assumeHidden(name: string): void {
    const { all } = this.#tracks;
    const open = all.find(({ last }) => isOpen(last))?.last;
    if (!open || fits(name, all).some((fit) => fit > LEAST_FIT)) return;
    const classes = classesNamed(name);
    const kind = KNOWN_KINDS[indexOfLargest(classes.kinds)];
    const point = pixelOf(add(placeIn(open).frame.position, [0, 0, HIDDEN_HEIGHT]));
    const first = { ...open, ...classes, kind, point, height: HIDDEN_HEIGHT, score: 0, handle: undefined };
    all.push({ first, last: first, isSeen: false });
  }

  /** Of identical objects it takes one that no other step has, that is not there yet, and that nothing lies on. */
  #bind(step: Subgoal): Binding {
    const { all } = this.#tracks;
    this.#assumeHidden(step.object);
    const holder = this.#holderOf(step);
    const taken = [...this.#bindings].flatMap(([other, { object }]) => (other === step ? [] : object));
    const cost = (track: Track): number =>
      4 * Number(taken.includes(track)) +
      2 * Number(holder !== undefined && restsOn(believed(track), believed(holder))) +
      Number(all.some((other) => restsOn(believed(other), believed(track)))) -
      track.first.score;
    const loose = all.filter(({ first }) => isLoose(first));
    const object = chooseTrack(loose, { name: step.object, mark: step.marks?.point, cost });
    return { object, holder: this.#holderOf(step, object), misses: 0, tried: [] };
  }

  #spot({ plan, index, phase }: Situation, { object, holder, tried }: Binding): Vec3 {
    const step = plan[index];
    const [moved, place] = [object.last, holder && believed(holder)];
    // The verifier takes a crosshair in its box for a finished step.
    if (phase === "reach" && place && !isSmall(placeIn(place, step.part)) && restsOn(moved, place)) {
      const [x, y] = positionOf(moved);
      return [x, y, placeIn(place).frame.position[2]];
    }
    const isAlike = ({ destination, part }: Subgoal): boolean =>
      destination === step.destination && part === step.part;
    const others = this.#tracks.all.flatMap((track) => (track === object ? [] : believed(track)));
    const crowded = plan.filter(isAlike).length >= CROWD;
    const options = {
      more: plan.slice(index + 1).some(isAlike),
      crowded,
      shunned: crowded ? tried.slice(1) : [],
    };
    return spotFor(moved, place, step.part, others, options);
  }

  #putMarks(situation: Situation): Marks {
    const step = situation.plan[situation.index];
    const earlier = this.#bindings.get(step);
    // Until the hand has taken an object, a newer picture may show a better one, as when a drawer has opened.
    const binding =
      earlier && (earlier.isCarried || situation.phase !== "reach") ? earlier : this.#bind(step);
    this.#bindings.set(step, binding);
    const { object } = binding;
    binding.misses = object.isSeen ? 0 : binding.misses + Number(situation.phase === "reach");
    if (object.expected && binding.misses >= MISSES_TO_GIVE_UP) object.last = object.expected;
    const spot = this.#spot(situation, binding);
    if (situation.phase === "deliver") {
      const position = add(spot, [0, 0, Math.min(object.first.height, object.last.height)]);
      const top = add(position, [0, 0, position[2] - spot[2]]);
      object.expected = {
        ...object.last,
        point: pixelOf(position),
        floor: pixelOf(top),
        height: position[2],
      };
      binding.isCarried = true;
      binding.tried.push(spot);
    }
    return { point: object.last.point, box: spotBox(STANDARD_WORLD, KINDS[object.first.kind], spot) };
  }

  #handleMarks(step: Subgoal, verb: "open" | "close"): Marks {
    const furniture = this.#tracks.all.filter(({ first }) => first.handle);
    const { first, last } = chooseTrack(furniture, { name: step.object, mark: step.marks?.point });
    if (!first.handle || !last.handle) throw new Error("furniture keeps its handle");
    // The ends of its travel stay where the first frame, with no hand in the way, showed them.
    return handleMarks({ ...first.handle, point: last.handle.point }, verb);
  }

  async ground(situation: Situation): Promise<Marks> {
    const step = situation.plan[situation.index];
    const { verb, relation, sentence } = step;
    if (!(verb === "open" || verb === "close" || (verb === "put" && isInOrOn(relation ?? "on"))))
      throw new AgentFault(`the grounding was not trained for a step such as "${sentence}"`);
    const { object, holder, isCarried } = this.#bindings.get(step) ?? {};
    // An object that was never carried is not the twin that already lies at its destination.
    const mayBe = (seen: Detection): boolean =>
      Boolean(isCarried || !holder || !restsOn(seen, believed(holder)));
    this.#tracks.update(await this.#detect(situation.observation), object, mayBe);
    return verb === "put" ? this.#putMarks(situation) : this.#handleMarks(step, verb);
  }
}
