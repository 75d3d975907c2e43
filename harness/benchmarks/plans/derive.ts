// Finds the plan that an episode carried out, as V2GP (arXiv 2603.13433) does: cut at the gripper's signals, and see what went where.

import { carriesOf, type Episode } from "../../../results/events.ts";
import { isArticulated, isPlacement, type Scene, sameTarget } from "../../../scenes/scene.ts";
import type { Pose } from "../../../sim/pose.ts";
import { type Move, onTableAt, type Site, targetsUnder } from "./moves.ts";
import { applyMoves, openShareOf, solves } from "./symbolic.ts";

/** Shares of its travel that a joint passes as it is opened, and as it is closed. */
const [OPENED, CLOSED] = [0.5, 0.15];

/** An `undone` move's object left its place with no carry: it was knocked off, or a disturbance took it. */
type TimedMove = Move & { step: number; undone?: boolean };

/** An object that lies on others in a container was put in the container, unless a goal wants it on them. */
function siteOf(scene: Scene, bodies: readonly Pose[], object: number): Site {
  const under = targetsUnder(scene, bodies, object);
  const wanted = under.find((target) =>
    scene.goals.some(
      (goal) => isPlacement(goal) && goal.objects.includes(object) && sameTarget(goal, target),
    ),
  );
  const container = under.find(({ destination }) => {
    const { inside, surface } = scene.objects[Number(destination)];
    return inside ?? surface;
  });
  return wanted ?? container ?? under[0] ?? onTableAt(bodies[scene.objects[object].body].position);
}

/** A close on nothing is no carry. Where an object was put is read once it has had until the next carry to land. */
function putMoves(episode: Episode): TimedMove[] {
  const { scene, steps } = episode;
  const carries = carriesOf(episode);
  return carries.flatMap(({ object, to }, i): TimedMove[] => {
    if (isArticulated(scene.objects[object]) || to === steps.length) return [];
    const disturbed = steps.findIndex((step, at) => at > to && step.disturbed === object);
    const landed = Math.min(carries[i + 1]?.from ?? steps.length, disturbed < 0 ? Infinity : disturbed) - 1;
    const left = (carries.find((later, k) => k > i && later.object === object)?.from ?? steps.length) - 1;
    const [site, last] = [landed, left].map((step) => siteOf(scene, steps[step].bodies, object));
    return [{ verb: "put", object, to: site, step: to, undone: !sameTarget(site, last) }];
  });
}

/** From the joints' travel, so a drawer that is pushed shut counts as well as one that is closed by its handle. */
function jointMoves({ scene, steps }: Episode): TimedMove[] {
  return scene.objects.flatMap((each, object) => {
    const moves: TimedMove[] = [];
    let open = openShareOf(scene, steps[0].bodies, object) >= OPENED;
    for (const [step, { bodies }] of isArticulated(each) ? steps.entries() : []) {
      const share = openShareOf(scene, bodies, object);
      if (open ? share > CLOSED : share < OPENED) continue;
      open = !open;
      moves.push({ verb: open ? "open" : "close", object, step });
    }
    return moves;
  });
}

/** Drops the moves that no plan may have, such as carrying a full tray or dropping an object off the table. */
function possible(scene: Scene, moves: readonly Move[]): Move[] {
  const kept: Move[] = [];
  for (const move of moves) if (applyMoves(scene, [...kept, move])) kept.push(move);
  return kept;
}

/**
 * The moves of an episode that its goals needed, or nothing if they do not solve the task. Leaving out a move that ended
 * in a drop or a wrong place merges it with the regrasp.
 */
export function derivePlan(episode: Episode): Move[] | undefined {
  const { scene } = episode;
  const all = [...putMoves(episode), ...jointMoves(episode)].sort((a, b) => a.step - b.step);
  const solving = (timed: readonly TimedMove[]): Move[] | undefined => {
    const made = timed.map(({ step: _step, undone: _undone, ...move }): Move => move);
    if (solves(scene, made)) return made;
    const kept = possible(scene, made);
    return solves(scene, kept) ? kept : undefined;
  };
  // A milestone counts even if it is undone, so undone moves are dropped only if the plan fails with them.
  let moves = solving(all) ?? solving(all.filter(({ undone }) => !undone));
  if (!moves) return undefined;
  for (let length = Infinity; moves.length < length; ) {
    length = moves.length;
    for (let i = 0; i < moves.length; ) {
      const shorter: Move[] = moves.toSpliced(i, 1);
      if (solves(scene, shorter)) moves = shorter;
      else i++;
    }
  }
  return moves;
}
