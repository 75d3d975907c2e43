// The surface of an imported scene's part: lit at its vertices and with no gamma, as in OpenGL's fixed pipeline.
import { Quaternion, ShaderMaterial, type Texture, Vector3 } from "three";
import { UP } from "../../../../sim/pose.ts";
import type { Light, LightColors, Look, Part } from "../../../../sim/render/imported/look.ts";
import type { LightSpec } from "../../../../sim/spec.ts";

/** A light at infinity is a lamp this many metres away, with a cone that takes in everything. */
const FAR_AWAY = 1e4;
const NO_CONE = -2;

const VERTEX_SHADER = `
struct Lamp { vec3 place, direction, attenuation, ambient, diffuse, specular; float cone, exponent; };
uniform Lamp lamps[LAMPS];
uniform vec3 tint;
uniform float emission, specular, shininess;
varying vec3 lit;
varying vec2 texel;

void main() {
  vec3 point = (modelViewMatrix * vec4(position, 1.0)).xyz;
  vec3 outward = normalize(normalMatrix * normal);
  vec3 sum = emission * tint;
  for (int i = 0; i < LAMPS; i++) {
    // The first is the headlight, which is given in the camera's frame.
    mat4 toCamera = i == 0 ? mat4(1.0) : viewMatrix;
    vec3 offset = (toCamera * vec4(lamps[i].place, 1.0)).xyz - point;
    float away = length(offset);
    vec3 toward = offset / away;
    float inCone = -dot(toward, mat3(toCamera) * lamps[i].direction);
    float strength = step(lamps[i].cone, inCone) * pow(max(inCone, 1e-6), lamps[i].exponent)
      / dot(lamps[i].attenuation, vec3(1.0, away, away * away));
    float facing = max(dot(toward, outward), 0.0);
    float highlight = pow(max(dot(normalize(toward - normalize(point)), outward), 1e-6), shininess);
    sum += strength * (tint * (lamps[i].ambient + facing * lamps[i].diffuse)
      + sign(facing) * highlight * specular * lamps[i].specular);
  }
  lit = min(sum, 1.0);
  texel = uv;
  gl_Position = projectionMatrix * vec4(point, 1.0);
}`;

const FRAGMENT_SHADER = `
uniform sampler2D picture;
uniform bool hasPicture;
uniform float cover;
varying vec3 lit;
varying vec2 texel;

void main() {
  gl_FragColor = vec4(hasPicture ? lit * texture2D(picture, texel).rgb : lit, cover);
}`;

export type Lamp = Record<"place" | "direction" | "attenuation" | keyof LightColors, Vector3> &
  Record<"cone" | "exponent", number>;

function lampOf(
  { direction, spot, ambient, diffuse, specular }: Light,
  turn: Quaternion,
  scale: number,
): Lamp {
  const along = new Vector3(...direction).applyQuaternion(turn);
  return {
    place: spot
      ? new Vector3(...spot.position).applyQuaternion(turn)
      : along.clone().multiplyScalar(-FAR_AWAY),
    direction: along,
    attenuation: new Vector3(...(spot?.attenuation ?? [1, 0, 0])),
    ambient: new Vector3(...ambient).multiplyScalar(scale),
    diffuse: new Vector3(...diffuse).multiplyScalar(scale),
    specular: new Vector3(...specular).multiplyScalar(scale),
    cone: spot ? Math.cos(spot.cutoff) : NO_CONE,
    exponent: spot?.exponent ?? 0,
  };
}

/** The headlight, and then the look's own. `change` turns those about the origin, scales all, and adds ambient light. */
export function lampsOf({ headlight, lights }: Look, change: LightSpec): Lamp[] {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(...UP), new Vector3(...change.direction));
  const head = lampOf({ ...headlight, direction: [0, 0, -1] }, new Quaternion(), change.direct);
  head.ambient.addScalar(change.ambient);
  return [head, ...lights.map((light) => lampOf(light, turn, change.direct))];
}

export function materialOf(part: Part, lamps: Lamp[], picture: Texture | undefined): ShaderMaterial {
  const { color, opacity, emission, specular, shininess } = part;
  // MuJoCo blends a clear part twice.
  const cover = 1 - (1 - opacity) * (1 - opacity);
  const values = {
    lamps,
    tint: color,
    emission,
    specular,
    shininess,
    picture,
    hasPicture: Boolean(picture),
    cover,
  };
  return new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    defines: { LAMPS: lamps.length },
    uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    transparent: opacity < 1,
  });
}
