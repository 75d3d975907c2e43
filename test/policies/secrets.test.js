import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import {
  keysIn,
  keysToPutBack,
  urlWithoutKeys,
  withKeysBack,
  withoutKeys,
  wordWithoutKeys,
} from "../../policies/secrets.ts";

test.each([
  { api_key: "hunter2" },
  { apiKey: "hunter2" },
  { APIKEY: "hunter2" },
  { token: "hunter2" },
  { hf_token: "hunter2" },
  { api_keys: ["hunter2"] },
  { extra_headers: { Authorization: "hunter2", "Ocp-Apim-Subscription-Key": "hunter2" } },
  { headers: [{ name: "X-Custom", value: "Bearer hunter2hunter2" }] },
  { fallbacks: [{ litellm: { aws_secret_access_key: "hunter2" } }] },
  { hub: `hf_${"hunter2".repeat(5)}` },
  { credentials: { value: "hunter2" } },
  { api_base: "https://me:hunter2@example.org/v1" },
  { modelOptions: '{"api_key":"hunter2"}' },
  { changes: ['modelOptions was {"api_key":"hunter2"}, now {}'] },
  { message: "the model server http://localhost:1/token/hunter2/v1: 500" },
])("the key in %j is taken out, once and for all", (value) => {
  const safe = withoutKeys(value);
  expect(JSON.stringify(safe)).not.toContain("hunter2");
  expect(JSON.stringify(safe)).toContain("[key]");
  expect(withoutKeys(safe)).toEqual(safe);
  expect(keysIn(value).join()).toContain("hunter2");
});

test("fields that only sound like keys stay", () => {
  const fields = {
    stop_token: "END",
    max_tokens: 5,
    eos_token_id: 2,
    stop_token_ids: [1, 2],
    boi_token: "<start_of_image>",
    prompt_cache_key: "night",
    unnorm_key: "bridge_orig",
    monkey: "yes",
    policy: "hf_smolvla_policy.mjs",
    name: "hf_smolvla_policy-3f9a0c1e",
    model: "xai-grok-2-vision-1212",
    response_format: { properties: { key: { type: "string" } } },
    json: '{ "top_k": 3 }',
  };
  expect(withoutKeys(fields)).toEqual(fields);
});

test.each([
  ["redis://:open@se/same@host:6379?password=abc&db=1", "redis://:[key]@host:6379?password=[key]&db=1"],
  ["https://abc@host/v1", "https://[key]@host/v1"],
  ["http://host/sk-abc/v1", "http://host/[key]/v1"],
  ["http://host/SECRET123/v1", "http://host/[key]/v1"],
  ["http://host/abcdef0123456789/v1", "http://host/[key]/v1"],
  ["openpi://host:80/123e4567-e89b-12d3-a456-426614174000", "openpi://host:80/[key]"],
  ["https://generativelanguage.googleapis.com/v1beta/openai"],
  ["https://host/openai/deployments/gpt-4o-mini-2024-07-18?api-version=2024-10-21"],
  ["http://[::1]:8000/models/Qwen2.5-VL-72B-Instruct/v1"],
  ["openpi://host:8000/pi05_droid/step30000"],
])("the address %s", (url, safe = url) => expect(urlWithoutKeys(url)).toBe(safe));

test.each(["hex", "base64url"])("a random token of 16 bytes in %s is found in a path", (encoding) => {
  for (let seed = 0; seed < 1000; seed++) {
    const token = createHash("md5").update(`${seed}`).digest(encoding);
    expect(urlWithoutKeys(`http://host/${token}/v1`), token).toBe("http://host/[key]/v1");
  }
});

test("a command says which flags lost a key", () => {
  const words = ["--out", "a1b2c3d4e5f6", "--model-options", '{"key": "a"}', "--queue=redis://:a b@host"].map(
    wordWithoutKeys,
  );
  expect(words.join(" ")).toBe(
    '--out a1b2c3d4e5f6 --model-options {"key":"[key]"} --queue=redis://:[key]@host',
  );
  expect(keysToPutBack(words)).toMatch(/\[key\] in --model-options and --queue\.$/);
  expect(keysToPutBack(words.slice(0, 2))).toBeUndefined();
});

test("a key is put back only into the address that it came with", () => {
  const back = (stored) => withKeysBack(stored, "http://a/sk-abc/v1", "--base-url", "URL");
  expect(back("http://a/[key]/v1")).toBe("http://a/sk-abc/v1");
  expect(back("http://b/v1")).toBe("http://b/v1");
  expect(() => back("http://b/[key]/v1")).toThrow(/--base-url has \[key\].*variable URL/);
});
