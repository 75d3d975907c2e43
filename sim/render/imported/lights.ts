// A look's lights in a camera's frame, in the layout of kernels/lighting.ts.
import { Matrix4, Quaternion, Vector3 } from "three";
import { AXES, ORIGIN, type Pose, rotate, UP, type Vec3 } from "../../pose.ts";
import type { LightSpec } from "../../spec.ts";
import type { Light, Look } from "./look.ts";

const [LANES, FLOATS_OF_LIGHT] = [4, 20];
/** A light at infinity is a lamp this many metres away, with no cone. */
const FAR_AWAY = 1e6;
const NO_CONE = -2;
const NO_FADING: Vec3 = [1, 0, 0];
const DARK: Light = { direction: UP, ambient: ORIGIN, diffuse: ORIGIN, specular: ORIGIN };

/** The headlight comes on top of the look's own. */
const laneCount = (look: Look): number => LANES * Math.ceil((look.lights.length + 1) / LANES);
export const lightsBytes = (look: Look): number => 4 * FLOATS_OF_LIGHT * laneCount(look);

const [axis, place, turn, turnedToCamera] = [new Vector3(), new Vector3(), new Quaternion(), new Matrix4()];

/**
 * `change` turns the scene's lights about the origin, scales all lights, and adds ambient light.
 * In a mirror, MuJoCo dims colours by the `reflectance`, but not highlights.
 */
export function packLights(
  packed: Float32Array,
  look: Look,
  change: LightSpec,
  camera: Pose,
  toCamera: Matrix4,
  reflectance: number,
): void {
  turn.setFromUnitVectors(axis.fromArray(UP), place.fromArray(change.direction));
  turnedToCamera.makeRotationFromQuaternion(turn).premultiply(toCamera);
  const headlight: Light = { ...look.headlight, direction: rotate(camera.orientation, AXES[2]) };
  for (let i = 0; i < laneCount(look); i++) {
    const { direction, spot, ambient, diffuse, specular } =
      i === 0 ? headlight : (look.lights[i - 1] ?? DARK);
    axis.fromArray(direction).transformDirection(i === 0 ? toCamera : turnedToCamera);
    if (spot) place.fromArray(spot.position).applyMatrix4(turnedToCamera);
    else place.copy(axis).multiplyScalar(-FAR_AWAY);
    let at = (i - (i % LANES)) * FLOATS_OF_LIGHT + (i % LANES);
    const put = (values: readonly number[], times = 1, plus = 0): void => {
      for (let j = 0; j < values.length; j++, at += LANES) packed[at] = values[j] * times + plus;
    };
    put(place.toArray());
    put(axis.toArray());
    put(spot?.attenuation ?? NO_FADING);
    put(ambient, reflectance * change.direct, i === 0 ? reflectance * change.ambient : 0);
    put(diffuse, reflectance * change.direct);
    put(specular, change.direct);
    put(spot ? [Math.cos(spot.cutoff), spot.exponent] : [NO_CONE, 0]);
  }
}
