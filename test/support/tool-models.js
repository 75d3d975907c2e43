// Stand-ins for a model that calls tools, and for the checks that real servers make on a conversation.
import sharp from "sharp";
import { invalid, seeing, WRITERS } from "./model-habits.js";

let callCount = 0;

export const call = (name, args = {}, more = {}) => ({
  id: `call_${callCount++}`,
  type: "function",
  function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  ...more,
});

export const answer = (calls, content = null, reason = "tool_calls") => ({
  body: {
    choices: [{ finish_reason: reason, message: { role: "assistant", content, tool_calls: calls } }],
    usage: { prompt_tokens: 100, completion_tokens: 7 },
  },
});

export const picturesIn = ({ messages }) =>
  messages.flatMap(({ content }) => (Array.isArray(content) ? content.filter((part) => part.image_url) : []));

/** What OpenAI and vLLM refuse: a call without its result, a repeated id, a strange name, or arguments that are no JSON. */
export function strictServer({ messages }) {
  const [open, seen] = [[], new Set()];
  for (const { role, content, tool_calls: calls, tool_call_id: answered } of messages) {
    if (role === "tool" ? open.shift() !== answered : open.length > 0)
      return invalid("tool_calls must be followed by a tool message for each tool_call_id");
    if (calls?.length === 0 || (!content && !calls)) return invalid("empty message");
    for (const { id, function: called } of calls ?? []) {
      if (!id || seen.has(id) || !/^[\w-]{1,64}$/.test(called.name)) return invalid("invalid tool call");
      try {
        if (JSON.parse(called.arguments).constructor !== Object) return invalid("arguments are no mapping");
      } catch ({ message }) {
        return invalid(message);
      }
      seen.add(id);
      open.push(id);
    }
  }
  return open.length > 0 && invalid("a tool call has no result");
}

/** The middle of the pixels that `fits`, in thousandths of the picture, x first. */
async function middleOf({ image_url: { url } }, fits) {
  const png = Buffer.from(url.split(",")[1], "base64");
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const found = Array.from({ length: info.width * info.height }, (_, i) => i).filter((i) =>
    fits(...data.subarray(3 * i, 3 * i + 3)),
  );
  const mean = (of) =>
    Math.round((1000 * (0.5 + found.reduce((sum, i) => sum + of(i), 0) / found.length)) / info.width);
  return [mean((i) => i % info.width), mean((i) => Math.floor(i / info.width))];
}

/** Puts the red thing in the blue one, from the pictures and the tools' results alone. Like Gemini, it gives y first. */
export const pickingModel = (words) => async (text, request, body) => {
  if (!body.tools) return seeing(WRITERS["yx-1000"])(text, request, body);
  const turn = body.messages.filter(({ role }) => role === "assistant").length;
  if (turn === 0) return "```js\nawait arm.moveTo([0.5, 0, 0.1]);\n```";
  if (turn === 1) return answer([call("locate", { point: [1400, 300] })]);
  if (turn === 2) {
    const [main] = picturesIn(body);
    const red = await middleOf(main, (r, g, b) => r > 2 * Math.max(g, b, 40));
    const blue = await middleOf(main, (r, g, b) => b > 1.5 * Math.max(r, g, 40));
    return answer(
      [red, blue].map((point) => call("locate", { point: point.reverse() })),
      words,
    );
  }
  const [cube, bowl] = body.messages
    .filter(({ role, content }) => role === "tool" && content.includes("surface"))
    .map(({ content }) => JSON.parse(content.match(/\[.*\]/)[0]));
  // The camera faces the robot, and sees the near side of the cube.
  cube[0] -= 0.02;
  const over = ([x, y], z) => call("move_to", { position: [x, y, z], yaw: 0 });
  const turns = [
    [call("open"), over(cube, 0.15)],
    [over(cube, 0.02)],
    [call("close")],
    [over(cube, 0.15), over(bowl, 0.15)],
    [over(bowl, 0.06), call("open"), over(bowl, 0.2)],
  ];
  return answer(turns[turn - 3] ?? [call("finish")]);
};
