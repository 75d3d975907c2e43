// Tells an engine, before it loads, whether the job is long enough to be worth optimising its WebAssembly at once. No result depends on it.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/** From this many episodes on, optimising the engine's WebAssembly at once ends a job sooner. */
const LONG_JOB = 50;
const IS_LONG = "tableloop: the job is long";

/** For this thread and the workers that it starts later, if it has not yet loaded the engine. */
export const expectEpisodes = (episodes: number): void => setEnvironmentData(IS_LONG, episodes >= LONG_JOB);

export const isLongJob = (): boolean => getEnvironmentData(IS_LONG) === true;
