// Moves beans with a scoop that is in the hand: dips it, sweeps them against the wall, lifts, carries and tips.
import { BEAN_RADIUS, PAN } from "../../../scenes/catalogue/tools.ts";
import { reachableYaws } from "../../../scenes/grasp.ts";
import { halfSize } from "../../../scenes/outline.ts";
import { carries, type Place } from "../../../scenes/places.ts";
import { handledBody, holderOf, type SceneObject, type Target } from "../../../scenes/scene.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import {
  aboutZ,
  add,
  at,
  compose,
  fromRotationVector,
  invert,
  length,
  multiply,
  type Pose,
  rotate,
  rotationBetween,
  scale,
  subtract,
  toLocal,
  toWorld,
  UP,
  type Vec3,
  wrap,
  yawOf,
} from "../../../sim/pose.ts";
import { inverseKinematics, toolPose } from "../../../sim/robot/kinematics.ts";
import { extent } from "../../../sim/shapes.ts";
import { placeFor } from "../directive.ts";
import { headingOf, type Motion } from "../steering.ts";

/** Where the scoop's tip is, which way it points, and how far down. */
interface ScoopPose {
  tip: Vec3;
  heading: number;
  pitch: number;
}

/** It enters steeply, so that only the lip comes down among the beans, and flattens as it nears the far wall. */
const PITCH = { entering: 0.75, gathering: 0.25, sweeping: 0.05, carrying: -0.5, pouring: 0.7 };
/** Metres a second, in the air and in a container. A radian counts as `TURN_LENGTH` metres. */
const SPEED = { travel: 0.3, work: 0.12 };
const TURN_LENGTH = 0.22;
/** The tip slides this far over the floor, and presses this far into the wall, so that no bean slips past. */
const FLOOR_GAP = 0.0006;
const WALL_PRESS = 0.002;
/** The heel enters at one of these distances from the near wall, and the pan is at `PITCH.gathering` this far from the far one. */
const ENTRIES = [0.0095, 0.019, 0.0285, 0.038, 0.0475];
const GATHERING = 0.035;
/** Where the tip is as it pours: past the middle, and over the rim before and under it after. */
const TIPPING = { ahead: 0.01, before: 0.035, after: -0.02 };
/** The tip is levelled at this height over the floor, and travels this far over the tallest object. */
const LIFT = 0.04;
const CLEARANCE = 0.05;
/** For the beans to roll out, come to rest, and be credited before the hand rises. */
const POURING_SECONDS = 1.2;
/** Costs, in beans: of turning the hand by one radian, and of a bean under the lip. */
const TURN_COST = 0.15;
const JAM_COST = 1.5;
const CATCH_UP = { steps: 10, metres: 0.0015, gain: 0.6 };
const ROUTE_PARTS = 8;
/** Radians of a joint for a metre of the hand. Near a singularity there are more, and the joint cannot keep up. */
const MOST_GEARING = 10;
const STILL: Motion = { shift: [0, 0, 0], turn: [0, 0, 0] };

const mix = (a: ScoopPose, b: ScoopPose, share: number): ScoopPose => ({
  tip: add(a.tip, scale(subtract(b.tip, a.tip), share)),
  heading: a.heading + share * (b.heading - a.heading),
  pitch: a.pitch + share * (b.pitch - a.pitch),
});

const motionBetween = (from: Pose, to: Pose): Motion => ({
  shift: subtract(to.position, from.position),
  turn: rotationBetween(from.orientation, to.orientation),
});
const sizeOf = ({ shift, turn }: Motion): number => length(shift) + TURN_LENGTH * length(turn);

const middleOf = ({ frame, region }: Place): Vec3 => toWorld(frame, [0, 0, region.floor]);

function scoopPoseIn(place: Place, heading: number, ahead: number, up: number, pitch: number): ScoopPose {
  return { tip: add(middleOf(place), rotate(aboutZ(heading), [ahead, 0, up])), heading, pitch };
}

/** How far ahead of a container's middle the pan's corners can go, at a height over the floor. */
function roomAhead({ region: { outline, floor, top, flare } }: Place, up: number): number {
  const radius = Math.min(...halfSize(outline)) + (flare * up) / (top - floor);
  return Math.sqrt(radius ** 2 - PAN.halfWidth ** 2) + PAN.tip - PAN.corners + WALL_PRESS;
}

/** One for each place along the heading at which the lip can come down. */
function sweeps(source: Place, heading: number): ScoopPose[][] {
  const [back, up] = [Math.cos, Math.sin].map((part) => (PAN.tip - PAN.heel) * part(PITCH.entering));
  return ENTRIES.map((entry) => [
    scoopPoseIn(source, heading, back - roomAhead(source, up) + entry, FLOOR_GAP, PITCH.entering),
    scoopPoseIn(source, heading, roomAhead(source, 0) - GATHERING, FLOOR_GAP, PITCH.gathering),
    scoopPoseIn(source, heading, roomAhead(source, 0), FLOOR_GAP, PITCH.sweeping),
    scoopPoseIn(source, heading, roomAhead(source, LIFT), LIFT, PITCH.carrying),
  ]);
}

function tippings(destination: Place, heading: number): ScoopPose[][] {
  const rim = destination.region.top - destination.region.floor;
  return [
    [
      scoopPoseIn(destination, heading, TIPPING.ahead, rim + TIPPING.before, PITCH.carrying),
      scoopPoseIn(destination, heading, TIPPING.ahead, rim + TIPPING.after, PITCH.pouring),
    ],
  ];
}

/** One load. It steers by dead reckoning from where the hand is at the start, which holds while nothing blocks it. */
class Load {
  readonly #simulation: Simulation;
  readonly #scoop: SceneObject;
  /** The hand, in the scoop's frame. */
  readonly #grip: Pose;
  /** The scoop's heading less the hand's. */
  readonly #skew: number;
  #waypoint: ScoopPose;
  #hand: Pose;

  constructor(simulation: Simulation, scoop: SceneObject) {
    const { robot, bodies } = simulation.world.state;
    const pose = bodies[scoop.body];
    this.#simulation = simulation;
    this.#scoop = scoop;
    this.#hand = robot.hand;
    this.#grip = compose(invert(pose), robot.hand);
    this.#skew = wrap(yawOf(pose.orientation) - headingOf(robot.hand));
    this.#waypoint = {
      tip: toWorld(pose, [PAN.tip, 0, 0]),
      heading: headingOf(robot.hand) + this.#skew,
      pitch: -Math.asin(rotate(pose.orientation, [1, 0, 0])[2]),
    };
  }

  #handAt({ tip, heading, pitch }: ScoopPose): Pose {
    const orientation = multiply(aboutZ(heading), fromRotationVector([0, pitch, 0]));
    return compose(at(subtract(tip, rotate(orientation, [PAN.tip, 0, 0])), orientation), this.#grip);
  }

  /** Up, across and down to the first waypoint, and then through the others. */
  #route(waypoints: readonly ScoopPose[]): ScoopPose[] {
    const { spec, state } = this.#simulation.world;
    const tops = this.#simulation.scene.objects
      .filter((object) => object !== this.#scoop && object.kind !== "bean")
      .map(handledBody)
      .map((body) => extent(spec.bodies[body].solids, state.bodies[body], UP)[1]);
    const height = Math.max(...tops) + CLEARANCE;
    const over = ({ tip: [x, y], ...angles }: ScoopPose): ScoopPose => ({ ...angles, tip: [x, y, height] });
    return [over(this.#waypoint), over(waypoints[0]), ...waypoints];
  }

  /** At how many points of a route the arm falls behind or is at a joint's limit. Inverse kinematics depends on the path, so it is solved along it. */
  #strain(route: readonly ScoopPose[]): number {
    const { robot } = this.#simulation.world.spec;
    let { joints } = this.#simulation.world.state.robot;
    const hands = route.flatMap((waypoint, i) =>
      Array.from({ length: ROUTE_PARTS }, (_, part) =>
        this.#handAt(mix(route[i - 1] ?? this.#waypoint, waypoint, (part + 1) / ROUTE_PARTS)),
      ),
    );
    return hands.filter((hand) => {
      const last = joints;
      joints = inverseKinematics(robot, hand, last);
      const [way, miss] = [last, joints].map((each) => sizeOf(motionBetween(toolPose(robot, each), hand)));
      return (
        miss > CATCH_UP.metres ||
        joints.some(
          (angle, i) =>
            Math.abs(angle - last[i]) > MOST_GEARING * (way + CATCH_UP.metres) ||
            angle === robot.links[i].lower ||
            angle === robot.links[i].upper,
        )
      );
    }).length;
  }

  /** The best-scoring route that the arm can track, or else the one with the fewest bad points. */
  choose(
    place: Place,
    waypointsAt: typeof sweeps,
    worth: (waypoints: ScoopPose[]) => number = () => 0,
  ): ScoopPose[] {
    const { heading: now } = this.#waypoint;
    const options = reachableYaws(this.#simulation.world.spec.robot, middleOf(place), now - this.#skew, [])
      .flatMap((yaw) => waypointsAt(place, yaw + this.#skew))
      .map((waypoints) => ({
        waypoints,
        score: worth(waypoints) - TURN_COST * Math.abs(waypoints[0].heading - now),
      }))
      .sort((a, b) => b.score - a.score)
      .map(({ waypoints }) => this.#route(waypoints));
    const strains: number[] = [];
    for (const route of options) if (!strains.includes(0)) strains.push(this.#strain(route));
    return options[strains.indexOf(Math.min(...strains))];
  }

  *#glide(to: ScoopPose, speed: number): Generator<Motion> {
    const from = this.#waypoint;
    const turn = Math.hypot(to.heading - from.heading, to.pitch - from.pitch);
    const seconds = Math.max(length(subtract(to.tip, from.tip)), TURN_LENGTH * turn) / speed;
    const steps = Math.ceil(seconds * this.#simulation.world.controlHz) + 2;
    for (let step = 1; step <= steps; step++) {
      // It starts and stops gently, or the beans would roll out.
      this.#waypoint = mix(from, to, (1 - Math.cos((Math.PI * step) / steps)) / 2);
      const [last, next] = [this.#hand, this.#handAt(this.#waypoint)];
      this.#hand = next;
      yield motionBetween(last, next);
    }
  }

  /** Corrects the arm's tracking error, which builds up while a joint is at its speed limit. */
  *#catchUp(): Generator<Motion> {
    for (let step = 0; step < CATCH_UP.steps; step++) {
      yield STILL;
      const lag = motionBetween(this.#simulation.world.state.robot.hand, this.#hand);
      if (sizeOf(lag) < CATCH_UP.metres) return;
      yield { shift: scale(lag.shift, CATCH_UP.gain), turn: scale(lag.turn, CATCH_UP.gain) };
    }
  }

  *follow([up, across, down, ...rest]: readonly ScoopPose[]): Generator<Motion> {
    for (const waypoint of [up, across]) yield* this.#glide(waypoint, SPEED.travel);
    yield* this.#catchUp();
    yield* this.#glide(down, SPEED.travel);
    for (const waypoint of rest) yield* this.#glide(waypoint, SPEED.work);
  }
}

/** The container that holds most of the beans, and where they are. One that another goal fills comes last. */
function sourceOf(
  simulation: Simulation,
  beans: readonly SceneObject[],
  to: Target,
): { place: Place; points: Vec3[] } | undefined {
  const { scene, world } = simulation;
  const wanted = (object: number): number =>
    Number(scene.goals.some((goal) => goal.verb === "pour" && goal.destination === object));
  return scene.objects
    .flatMap((container, destination) => {
      const [{ inside }, holder] = [container, holderOf(container)];
      const points = beans
        .filter(({ body }) => carries(world, holder, body))
        .map(({ body }) => world.centreOfMass(body));
      if (!inside || destination === to.destination || points.length === 0) return [];
      return [
        { place: placeFor(simulation, { relation: "in", destination }), points, wanted: wanted(destination) },
      ];
    })
    .sort((a, b) => a.wanted - b.wanted || b.points.length - a.points.length)
    .at(0);
}

/**
 * A bean's score, by its offset from where the tip enters: 1 in the middle of the lane, and negative if the pan would come down on it,
 * either at once or as it flattens over the first `run` metres.
 */
function worthOf([ahead, aside]: Vec3, run: number): number {
  const behind = Math.max(3 * BEAN_RADIUS, PAN.tip - PAN.heel - run);
  const underLip =
    ahead > -behind && ahead < BEAN_RADIUS && Math.abs(aside) < PAN.halfWidth + BEAN_RADIUS / 4;
  return underLip
    ? -JAM_COST
    : Math.max(0, Math.sign(ahead)) * Math.max(0, 1 - (aside / (PAN.halfWidth - BEAN_RADIUS / 2)) ** 4);
}

/** One load after another, for as long as it is asked. */
export function* scooping(
  simulation: Simulation,
  scoop: SceneObject,
  beans: readonly SceneObject[],
  to: Target,
): Generator<Motion, never> {
  const wait = (seconds: number): Motion[] =>
    Array(Math.ceil(seconds * simulation.world.controlHz)).fill(STILL);
  for (;;) {
    yield* wait(0.15);
    const source = sourceOf(simulation, beans, to);
    if (!source) continue;
    const load = new Load(simulation, scoop);
    const inLane = ([{ tip, heading }, gathering]: ScoopPose[]): number => {
      const [lane, run] = [at(tip, aboutZ(heading)), length(subtract(gathering.tip, tip))];
      return source.points.reduce((sum, point) => sum + worthOf(toLocal(lane, point), run), 0);
    };
    yield* load.follow(load.choose(source.place, sweeps, inLane));
    yield* load.follow(load.choose(placeFor(simulation, to), tippings));
    yield* wait(POURING_SECONDS);
  }
}
