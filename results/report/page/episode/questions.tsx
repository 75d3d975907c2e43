// What a vision-language model was asked, and what it said.

import type { JSX } from "preact";
import type { Query } from "../../../../policies/vlm/questions.ts";
import { count } from "../../../formats/figures.ts";
import { Badge } from "../parts.tsx";
import type { Clock } from "./timeline.tsx";

export function Questions({ queries, step, seek }: Clock & { queries: Query[] }): JSX.Element {
  const latest = queries.findLast((query) => query.step <= step)?.step;
  return (
    <section aria-label="Questions and answers">
      <h3>Questions and answers</h3>
      <div class="questions">
        {queries.map((query, i) => (
          <details
            key={i}
            open={i === 0 && query.kind !== "agent"}
            class={query.step === latest ? "latest" : undefined}
          >
            <summary>
              <span class="faint">{query.step}</span> <strong>{query.kind}</strong>{" "}
              {query.status !== "answered" && <Badge word={query.status} />}{" "}
              {query.cut === "length" && <Badge word="cut short" />} <span class="gist">{query.answer}</span>
            </summary>
            <h4>Question</h4>
            <pre>{query.prompt}</pre>
            <h4>Answer</h4>
            <pre class="answer">{query.answer || "(empty)"}</pre>
            <p class="footnote">
              <button type="button" class="quiet" onClick={() => seek(query.step)}>
                Go to step {query.step}
              </button>{" "}
              · {count(query.inputTokens)} tokens in, {count(query.outputTokens)} out
            </p>
          </details>
        ))}
      </div>
    </section>
  );
}
