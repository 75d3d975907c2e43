// Between brackets YAML splits 0,05 into the entries 0 and 5, and both can be valid there.
import { type Document, isPair, isScalar, type Scalar, visit, type YAMLSeq } from "yaml";

export const WITH_DECIMAL_COMMA = /^[-+]?\d+,\d+(?:e[-+]?\d+)?%?$/i;

export const decimalCommaMessage = (typed: string): string =>
  `${typed} has a decimal comma. Write ${typed.replace(",", ".")}`;

export interface DecimalComma {
  /** Of the comma, in the text. */
  offset: number;
  typed: string;
}

const isPlain = (node: unknown): node is Scalar.Parsed => isScalar(node) && node.type === "PLAIN";

/** The number that two neighbours spell, if only a comma is between them. */
function joined(text: string, left: unknown, right: unknown): DecimalComma[] {
  if (!isPlain(left) || !isPlain(right)) return [];
  const typed = text.slice(left.range[0], right.range[1]);
  return WITH_DECIMAL_COMMA.test(typed) ? [{ offset: left.range[1], typed }] : [];
}

/**
 * [0,5] and [0,0,1] are lists of whole numbers. A comma is a decimal one before a leading zero, as in [0,05], and in a
 * list that has no decimal point and otherwise a space after each comma, as in [0,5, 0,2].
 */
function inList(text: string, { items, range }: YAMLSeq.Parsed): DecimalComma[] {
  const joins = items.slice(1).map((item, i) => joined(text, items[i], item));
  const source = text.slice(range[0], range[1]);
  const inPairs = joins.every((join, i) => join.length === 0 || !joins[i + 1]?.length);
  const isSpaced = inPairs && /,\s/.test(source) && !source.includes(".");
  return joins.flat().filter(({ typed }) => isSpaced || /,0\d/.test(typed));
}

/** Under the key `unchecked`, no schema would refuse 0,05 as text where a number belongs. */
export function findDecimalCommas(document: Document, text: string, unchecked?: string): DecimalComma[] {
  const found: DecimalComma[] = [];
  visit(document, {
    Map(_, { flow, items }) {
      for (const [i, { key, value }] of items.entries())
        if (flow && i > 0 && value === null) found.push(...joined(text, items[i - 1].value, key));
    },
    Seq(_, list) {
      if (list.flow) found.push(...inList(text, list as YAMLSeq.Parsed));
    },
    Scalar(_, node, ancestors) {
      if (!isPlain(node) || !WITH_DECIMAL_COMMA.test(node.source)) return;
      if (ancestors.some((each) => isPair(each) && String(each.key).toLowerCase() === unchecked))
        found.push({ offset: node.range[0] + node.source.indexOf(","), typed: node.source });
    },
  });
  return found;
}

/** For a list that was refused, and that may hold decimal commas after all. */
export function decimalCommaHint(list: string): string {
  const [typed] = /-?\d+,\d+/.exec(list) ?? [];
  return typed && !list.includes(".")
    ? `if ${typed} has a decimal comma, write ${typed.replace(",", ".")}`
    : "";
}
