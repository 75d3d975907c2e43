// Draws recorded steps with WebGL. All views share one context, so its shaders compile once and browsers never run out of them.
import { PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import { REFERENCE_SIDE } from "../../../../scenes/placement/workspace.ts";
import { FAR, type ImageSize, NEAR } from "../../../../sim/camera.ts";
import type { SceneGraph } from "../../../../sim/render/graph.ts";
import type { LookGraph } from "./look-graph.ts";
import { addNoise, type Noise } from "./noise.ts";

export type Graph = SceneGraph | LookGraph;

const SHADOW_SIDE = 1024;
/** In metres along the normal. It keeps faces that the sun grazes from striping. */
const SHADOW_OFFSET = 0.002;
/** Denser screens gain little, and WebGL in software pays for each pixel. */
const MAX_PIXEL_RATIO = 2;
/** From a corner of the table, where heights show that the main camera foreshortens. */
const FIRST_VIEW = { from: [1.32, 0.46, 0.72], to: [0.48, 0.02, 0.14], fov: 43 } as const;

/** The free camera, and the point that it turns about. The sides of a flip share one. */
export class Orbit {
  readonly camera = new PerspectiveCamera(FIRST_VIEW.fov, 1, NEAR, FAR);
  readonly target = new Vector3();
  readonly watchers = new Set<() => void>();

  /** Starts at an `eye` that was kept, if it is one. */
  constructor(eye = "") {
    this.camera.up.set(0, 0, 1);
    this.reset();
    const numbers = eye.split("_").map(Number);
    if (numbers.length !== 6 || !numbers.every(Number.isFinite)) return;
    this.camera.position.fromArray(numbers);
    this.camera.lookAt(this.target.fromArray(numbers, 3));
  }

  /** Where the camera is and what it looks at, to the millimetre, as text for an address. */
  get eye(): string {
    return [...this.camera.position, ...this.target].map((metres) => metres.toFixed(3)).join("_");
  }

  cameraAt({ width, height }: ImageSize): PerspectiveCamera {
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    return this.camera;
  }

  reset(): void {
    this.camera.position.set(...FIRST_VIEW.from);
    this.camera.lookAt(this.target.set(...FIRST_VIEW.to));
    this.moved();
  }

  moved(): void {
    for (const watcher of this.watchers) watcher();
  }
}

let shared: WebGLRenderer | null | undefined;

/** Null if the browser has no WebGL. */
export function renderer(): WebGLRenderer | null {
  if (shared !== undefined) return shared;
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  shared = context && new WebGLRenderer({ canvas, context });
  if (shared) shared.shadowMap.enabled = true;
  return shared;
}

export function draw(
  graph: Graph,
  cameraAt: (size: ImageSize) => PerspectiveCamera,
  onto: HTMLCanvasElement,
  noise?: Noise,
): void {
  const webgl = renderer();
  // Noise in finer pixels than a policy's would look fainter than it was.
  const ratio = noise
    ? REFERENCE_SIDE / Math.max(1, onto.clientHeight)
    : Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
  const [width, height] = [onto.clientWidth, onto.clientHeight].map((side) => Math.round(side * ratio));
  if (!webgl || width === 0 || height === 0) return;
  if (webgl.domElement.width !== width || webgl.domElement.height !== height)
    webgl.setSize(width, height, false);
  if (onto.width !== width || onto.height !== height) Object.assign(onto, { width, height });
  if ("sun" in graph) {
    graph.sun.shadow.mapSize.setScalar(SHADOW_SIDE);
    graph.sun.shadow.normalBias = SHADOW_OFFSET;
  }
  const camera = cameraAt({ width, height });
  webgl.setClearColor(graph.background);
  webgl.render(graph.scene, camera);
  const context = onto.getContext("2d");
  context?.drawImage(webgl.domElement, 0, 0);
  if (context && noise) addNoise(context, noise);
}
