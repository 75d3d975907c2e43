// Random pick-and-place tasks to learn from. None is a task of any suite.
import { COLOR_NAMES } from "../../scenes/catalogue/colors.ts";
import { KINDS, type KindName } from "../../scenes/catalogue/index.ts";
import { choose, randomStream } from "../../scenes/random.ts";
import type { Task, TaskGoal, TaskObject } from "../../scenes/task/task.ts";

const ITEMS: KindName[] = ["cube", "cube", "ball", "can", "apple", "banana", "sponge", "napkin", "egg"];
const CONTAINERS: KindName[] = ["bowl", "bowl", "plate", "plate", "tray", "bin"];
const USUAL_COLOR_SHARE = 0.5;
const STARTS_IN_CONTAINER_SHARE = 0.12;

/** Its id keys its random streams, so its scenes differ from every suite's at any seed. */
export const TRAINING_TASK = "training";

export function trainingTask(seed: number): Task {
  const random = randomStream(TRAINING_TASK, seed, "task");
  const draw = (kinds: KindName[], counts: number[]): TaskObject[] =>
    Array.from({ length: choose(random, counts) }, () => {
      const kind = choose(random, kinds);
      return {
        name: kind,
        kind,
        color: random() < USUAL_COLOR_SHARE ? KINDS[kind].color : choose(random, COLOR_NAMES),
        count: 1,
        open: false,
      };
    });
  const containers = draw(CONTAINERS, [1, 2, 2]);
  const items = draw(ITEMS, [3, 4, 5]);
  const relationTo = (container: number): "in" | "on" =>
    KINDS[containers[container].kind as KindName].inside ? "in" : "on";
  const goals = items.slice(0, choose(random, [1, 2, 3])).map((item, i): TaskGoal => {
    const destination = Math.floor(random() * containers.length);
    const other = 1 - destination;
    if (containers[other] && random() < STARTS_IN_CONTAINER_SHARE)
      item.start = { relation: relationTo(other), destination: other };
    return {
      verb: "put",
      object: containers.length + i,
      count: 1,
      except: [],
      relation: relationTo(destination),
      destination,
    };
  });
  return {
    id: TRAINING_TASK,
    family: TRAINING_TASK,
    instruction: "",
    kinds: new Map(),
    objects: [...containers, ...items],
    goals,
    order: "any",
    source: "curriculum",
  };
}
