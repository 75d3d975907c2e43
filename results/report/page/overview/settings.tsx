import type { JSX } from "preact";
import { count } from "../../../formats/figures.ts";
import type { ReportData } from "../../data.ts";
import { Card } from "../parts.tsx";

export function Settings({ data: { manifest, summary } }: { data: ReportData }): JSX.Element {
  const { queries, refused, unusable, inputTokens, outputTokens, digest } = summary;
  const asked = queries > 0;
  const facts = Object.entries({
    ...manifest.settings,
    perturbations: manifest.settings.perturbations.replaceAll(",", ", "),
    lookAhead: manifest.settings.lookAhead ? "yes" : null,
    questions: asked ? `${count(queries)}: ${count(refused)} refused, ${count(unusable)} unusable` : null,
    tokens: asked ? `${count(inputTokens)} in, ${count(outputTokens)} out` : null,
    tableloop: manifest.versions.tableloop,
    digest,
  }).filter(([, value]) => value !== null);
  return (
    <Card title="What was run">
      <dl class="facts">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
