// Between the inner types and what files store. Some keys have other names in files, such as `thing` for `object`.
// The report's page uses this too, so it needs nothing of Node.
import { handledBody, holderOf, type Scene, type SceneObject } from "../../../scenes/scene.ts";
import { PANDA } from "../../../sim/robot/panda.ts";
import type { EpisodeRecord } from "../../record.ts";
import type { StoredRecord } from "./record.ts";
import type { StoredScene } from "./scene.ts";

type KeyNames = Record<string, string>;
export const TO_STORED: KeyNames = { object: "thing", objects: "things", excludedInPlace: "trespassers" };
export const FROM_STORED: KeyNames = { thing: "object", things: "objects", trespassers: "excludedInPlace" };

/** A shallow copy with these keys renamed, in the same order. */
export const renameKeys = (value: object, names: KeyNames): object =>
  Object.fromEntries(Object.entries(value).map(([key, field]) => [names[key] ?? key, field]));

const renameInScene = (scene: Scene | StoredScene, names: KeyNames): object => ({
  ...renameKeys(scene, names),
  goals: scene.goals.map((goal) => renameKeys(goal, names)),
  exclusions: scene.exclusions.map((exclusion) => renameKeys(exclusion, names)),
});

type StoredObject = StoredScene["things"][number];

const objectToStore = (object: SceneObject): object => ({
  ...object,
  body: handledBody(object),
  base: object.body,
  holder: holderOf(object),
  handle: object.movingParts[0]?.handle,
  movingParts: object.movingParts.length > 1 ? object.movingParts : undefined,
});

const objectFromStored = ({
  body,
  base,
  holder,
  handle,
  movingParts,
  ...rest
}: StoredObject): SceneObject => ({
  ...rest,
  body: base,
  movingParts: movingParts ?? (handle ? [{ body, handle, holds: holder === body }] : []),
});

/** Input for the `storedScene` schema. */
export const sceneToStore = (scene: Scene): object => ({
  ...renameInScene(scene, TO_STORED),
  things: scene.objects.map(objectToStore),
});

/** Input for the `storedSteps` schema. */
export const stepsToStore = (steps: readonly object[]): object[] =>
  steps.map((step) => renameKeys(step, TO_STORED));

/** Input for the `storedRecord` schema. */
export const recordToStore = (record: EpisodeRecord): object => ({
  ...record,
  scene: sceneToStore(record.scene),
  steps: stepsToStore(record.steps),
  events: record.events.map((event) => renameKeys(event, TO_STORED)),
});

/** A new field of `Scene` gets its default here. */
export const sceneFromStored = (stored: StoredScene): Scene => ({
  ...(renameInScene(stored, FROM_STORED) as Scene),
  objects: stored.things.map(objectFromStored),
  world: { ...stored.world, robot: stored.world.robot ?? PANDA },
});

export const recordFromStored = ({
  formatVersion,
  scene,
  steps,
  events,
  ...rest
}: StoredRecord): EpisodeRecord =>
  ({
    ...rest,
    scene: sceneFromStored(scene),
    steps: steps.map((step) => renameKeys(step, FROM_STORED)),
    events: events.map((event) => renameKeys(event, FROM_STORED)),
  }) as EpisodeRecord;
