export const DEVICES = ["auto", "cpu", "gpu", "webgpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];
export type Provider = Exclude<Device, "auto" | "gpu">;

/** `auto` takes a GPU for a model of this size or more. Below it, a CPU session in each worker is faster. */
export const AUTO_GPU_BYTES = 20e6;
