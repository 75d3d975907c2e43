import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Directive } from "../../../../policies/parts.ts";
import { REFERENCE_SIDE } from "../../../../scenes/placement/workspace.ts";
import { cameraView } from "../../../../sim/camera.ts";
import { threeCamera } from "../../../../sim/render/three-camera.ts";
import type { Replay } from "../../replay.ts";
import type { CameraChoice } from "./camera.ts";
import { draw, type Graph, type Orbit, renderer } from "./drawing.ts";

const TURN_RADIANS = 0.12;
const ZOOM = 0.88;
const DISTANCE_METRES = { minDistance: 0.1, maxDistance: 4 };

const KEYS: Partial<Record<string, (controls: OrbitControls) => void>> = {
  ArrowLeft: (controls) => controls.rotateLeft(TURN_RADIANS),
  ArrowRight: (controls) => controls.rotateLeft(-TURN_RADIANS),
  ArrowUp: (controls) => controls.rotateUp(TURN_RADIANS),
  ArrowDown: (controls) => controls.rotateUp(-TURN_RADIANS),
  "+": (controls) => controls.dollyIn(ZOOM),
  "=": (controls) => controls.dollyIn(ZOOM),
  "-": (controls) => controls.dollyOut(ZOOM),
};

/** Lets the pointer and the keys move the free camera. Returns what undoes that. */
function steer(canvas: HTMLCanvasElement, orbit: Orbit, onSteer: () => void): () => void {
  const controls = new OrbitControls(orbit.camera, canvas);
  // Until the picture has the focus, the wheel and a finger scroll the page.
  Object.assign(controls, { ...DISTANCE_METRES, target: orbit.target, enableZoom: false }).update();
  canvas.style.touchAction = "pan-y";
  canvas.onfocus = canvas.onblur = ({ type }): void => {
    controls.enableZoom = type === "focus";
  };
  canvas.onkeydown = (event): void => {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(controls);
  };
  controls.addEventListener("change", () => {
    onSteer();
    orbit.moved();
  });
  return () => controls.dispose();
}

/** The square that a policy sees, and on the main camera the crosshair or the box that it was given. */
function Prompt({ directive }: { directive?: Directive }): JSX.Element {
  const [x, y] = directive?.marks?.point ?? [0, 0];
  const [left, top, right, bottom] = directive?.marks?.box ?? [0, 0, 0, 0];
  const side = REFERENCE_SIDE;
  return (
    <svg class="prompt" viewBox={`0 0 ${side} ${side}`} aria-hidden="true">
      <path class="unseen" d={`M0 0h${-side}v${side}H0zM${side} 0h${side}v${side}H${side}z`} />
      {directive?.marks && directive.phase !== "deliver" && (
        <>
          <path class="crosshair" d={`M${x - 16} ${y}h10m12 0h10M${x} ${y - 16}v10m0 12v10`} />
          <circle cx={x} cy={y} r="2" />
        </>
      )}
      {directive?.marks && directive.phase !== "reach" && (
        <rect x={left} y={top} width={right - left} height={bottom - top} />
      )}
    </svg>
  );
}

interface Props {
  record: Replay;
  graph: Graph;
  step: number;
  camera: CameraChoice;
  orbit: Orbit;
  onSteer: () => void;
}

function Picture({ record: { scene, steps }, graph, step, camera, orbit, onSteer }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const state = steps[step];

  useEffect(() => ("sun" in graph ? () => graph.dispose() : undefined), [graph]);
  useEffect(() => (canvas.current ? steer(canvas.current, orbit, onSteer) : undefined), [orbit, onSteer]);
  useEffect(() => {
    const onto = canvas.current;
    if (!onto) return;
    graph.pose(state);
    const deviation = camera && scene.perturbation.noise?.pixel;
    const paint = (): void =>
      draw(
        graph,
        (size) =>
          camera ? threeCamera(cameraView(scene.world, camera, state.robot, size)) : orbit.cameraAt(size),
        onto,
        deviation ? { deviation, seed: step } : undefined,
      );
    let frame = 0;
    const repaint = (): void => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(paint);
    };
    paint();
    orbit.watchers.add(repaint);
    addEventListener("resize", repaint);
    return () => {
      cancelAnimationFrame(frame);
      orbit.watchers.delete(repaint);
      removeEventListener("resize", repaint);
    };
  }, [graph, scene, state, step, camera, orbit]);

  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The scene. Drag or use the arrow keys to turn it, and + or - to zoom"
      />
      {camera && <Prompt directive={camera === "main" ? state.directive : undefined} />}
    </>
  );
}

export const Viewport = (props: Props): JSX.Element =>
  renderer() ? (
    <Picture {...props} />
  ) : (
    <p>This browser has no WebGL, so the scene is not drawn. The timeline still follows the scrubber.</p>
  );
