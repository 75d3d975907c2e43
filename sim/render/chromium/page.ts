// Runs in the browser: draws the scene graph with WebGL.
import { FloatType, ShaderMaterial, WebGLRenderer, WebGLRenderTarget } from "three";
import type { Calibration, Frame } from "../../camera.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import type { SceneGraph } from "../graph.ts";
import { loadGraph } from "../textured/graph.ts";
import { threeCamera } from "../three-camera.ts";

const SHADOW_SIDE = 2048;
/** In metres along the normal. It keeps faces that the sun grazes from striping. */
const SHADOW_OFFSET = 0.0005;

const webgl = new WebGLRenderer({ antialias: true });
webgl.shadowMap.autoUpdate = false;
webgl.shadowMap.enabled = true;

/** Writes the id and the depth, with no antialiasing to blend them. */
const labels = new WebGLRenderTarget(1, 1, { type: FloatType });
const labelMaterial = new ShaderMaterial({
  uniforms: { id: { value: 0 } },
  vertexShader: `varying float depth;
    void main() { vec4 view = modelViewMatrix * vec4(position, 1.0); depth = -view.z; gl_Position = projectionMatrix * view; }`,
  fragmentShader:
    "uniform float id; varying float depth; void main() { gl_FragColor = vec4(id, depth, 0.0, 1.0); }",
});

async function fetchAsset(hash: string): Promise<Response> {
  const response = await fetch(`/assets/${hash}`);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export class WebGlScene {
  readonly #graph: SceneGraph;

  static async load(spec: WorldSpec): Promise<WebGlScene> {
    return new WebGlScene(await loadGraph(spec, fetchAsset));
  }

  private constructor(graph: SceneGraph) {
    this.#graph = graph;
    this.#graph.sun.shadow.mapSize.setScalar(SHADOW_SIDE);
    this.#graph.sun.shadow.normalBias = SHADOW_OFFSET;
    for (const { mesh, id } of this.#graph.drawables) {
      mesh.onBeforeRender = (): void => {
        labelMaterial.uniforms.id.value = id;
        labelMaterial.uniformsNeedUpdate = true;
      };
    }
  }

  render(state: WorldState, calibration: Calibration): Frame {
    const { width, height } = calibration;
    const { scene, background } = this.#graph;
    const camera = threeCamera(calibration);
    this.#graph.pose(state);

    const colours = new Uint8Array(4 * width * height);
    const gl = webgl.getContext();
    webgl.setSize(width, height);
    webgl.setRenderTarget(null);
    webgl.setClearColor(background);
    webgl.shadowMap.needsUpdate = true;
    scene.overrideMaterial = null;
    webgl.render(scene, camera);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, colours);

    const values = new Float32Array(4 * width * height);
    labels.setSize(width, height);
    webgl.setRenderTarget(labels);
    webgl.setClearColor("black");
    scene.overrideMaterial = labelMaterial;
    webgl.render(scene, camera);
    webgl.readRenderTargetPixels(labels, 0, 0, width, height, values);
    if (gl.isContextLost()) throw new Error("the WebGL context was lost");

    const pixels = width * height;
    const frame = {
      width,
      height,
      rgb: new Uint8Array(3 * pixels),
      depth: new Float32Array(pixels),
      ids: new Uint8Array(pixels),
    };
    for (let pixel = 0; pixel < pixels; pixel++) {
      // WebGL's rows run from the bottom.
      const from = 4 * ((height - 1 - Math.floor(pixel / width)) * width + (pixel % width));
      for (let channel = 0; channel < 3; channel++) frame.rgb[3 * pixel + channel] = colours[from + channel];
      frame.ids[pixel] = values[from];
      frame.depth[pixel] = values[from + 1];
    }
    return frame;
  }

  dispose(): void {
    this.#graph.dispose();
    for (const { mesh } of this.#graph.drawables) mesh.material.dispose();
  }
}
