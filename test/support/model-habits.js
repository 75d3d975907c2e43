// How real models and their servers behave, for `fakeModelServer`.
import sharp from "sharp";

const scaled = (box, extent) => box.map((share) => Math.round(share * extent));

/** Each writes a box, given as shares of a picture's side, as one family of models does whatever it is asked. */
export const WRITERS = {
  // Qwen2.5-VL
  "xy-pixels": (box, side) => scaled(box, side),
  // Qwen3-VL
  "xy-1000": (box) => scaled(box, 1000),
  // Gemini
  "yx-1000": ([left, top, right, bottom]) => scaled([top, left, bottom, right], 1000),
  // Molmo
  "xy-100": ([left, top, right, bottom]) =>
    `<point x="${(50 * (left + right)).toFixed(1)}" y="${(50 * (top + bottom)).toFixed(1)}" alt="cube">cube</point>`,
};

/** A model that finds the red pixels of its first picture, and answers in the form that the question asks for. */
export const seeing = (write) => async (text, _, body) => {
  const png = Buffer.from(body.messages[0].content[0].image_url.url.split(",")[1], "base64");
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const side = info.width;
  let box = [1, 1, 0, 0];
  for (let i = 0; i < side * side; i++) {
    if (data[3 * i] <= 2 * Math.max(data[3 * i + 1], data[3 * i + 2], 50)) continue;
    const [x, y] = [(i % side) / side, Math.floor(i / side) / side];
    box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
  }
  const place = write(box, side);
  if (typeof place === "string") return place;
  const step = { step: "put the red cube in the bowl", object: place, destination: place };
  if (text.includes('"steps"')) return JSON.stringify({ steps: [step] });
  return JSON.stringify(text.includes('"next"') ? { next: step } : [{ box_2d: place, label: "cube" }]);
};

export const invalid = (message) => ({ status: 400, body: { error: { message } } });

/** OpenAI's. */
export const reasoningModel = (body) =>
  ("max_tokens" in body &&
    invalid("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")) ||
  (body.temperature === 0 && invalid("Unsupported value: 'temperature' does not support 0 with this model."));
