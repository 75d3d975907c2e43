// What exporter/look.py writes.
import { z } from "zod";

const triple = z.tuple([z.number(), z.number(), z.number()]);
const quadruple = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const file = z.string().regex(/^[0-9a-f]{64}\.bin$/);
const colors = { ambient: triple, diffuse: triple, specular: triple };

const texture = z.object({
  file,
  width: z.int().positive(),
  height: z.int().positive(),
  isCube: z.boolean(),
  repeat: z.tuple([z.number(), z.number()]),
  /** It repeats by the metre, and not by the geom. */
  isUniform: z.boolean(),
});

const geom = z.object({
  body: z.string(),
  pose: z.object({ position: triple, orientation: quadruple }),
  shape: z.enum(["plane", "sphere", "capsule", "cylinder", "box", "mesh"]),
  /** Half sizes. A plane's third is the spacing of its grid. */
  size: triple,
  mesh: z.object({ file, hasUv: z.boolean() }).optional(),
  material: z.object({
    rgba: quadruple,
    emission: z.number(),
    specular: z.number(),
    shininess: z.number(),
    reflectance: z.number(),
    texture: texture.optional(),
  }),
  switch: z.object({ body: z.string(), from: z.number() }).optional(),
});

const spot = z.object({ position: triple, cutoff: z.number(), exponent: z.number(), attenuation: triple });

export const rawLook = z.object({
  geoms: z.array(geom),
  lights: z.array(z.object({ ...colors, direction: triple, spot: spot.optional() })),
  headlight: z.object(colors),
  sky: triple,
  near: z.number().positive(),
});

export type RawGeom = z.infer<typeof geom>;
export type RawTexture = z.infer<typeof texture>;
