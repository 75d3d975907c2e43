// Reads the XML that URDF and COLLADA files are written in.
import { DOMParser, type Element } from "@xmldom/xmldom";

export type { Element };

/** The root element. A throw says what is wrong with "it". */
export function parseXml(bytes: Buffer): Element {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  // ROS takes comments ahead of the declaration, and prefixes such as `drake:` that nothing declares. XML does not.
  const text = new TextDecoder(encoding).decode(bytes).replace(/<\?xml\s[^>]*>/, "");
  const prefixes = [...text.matchAll(/[<\s]([a-z]\w{0,30}):\w/gi)].map(([, prefix]) => prefix);
  let fault: string | undefined;
  const parser = new DOMParser({
    xmlns: Object.fromEntries(prefixes.filter((each) => !each.startsWith("xml")).map((each) => [each, each])),
    onError(level, message, { locator }) {
      if (level === "warning") return;
      fault ??= `${message.split("\n")[0]}${locator?.lineNumber ? `, near line ${locator.lineNumber}` : ""}`;
      throw new Error(fault);
    },
  });
  try {
    return parser.parseFromString(text, "text/xml").documentElement as Element;
  } catch {
    throw new Error(`it is not valid XML (${fault})`);
  }
}

export const childrenOf = (parent: Element | undefined, name?: string): Element[] =>
  [...(parent?.childNodes ?? [])].filter(
    (node): node is Element =>
      node.nodeType === node.ELEMENT_NODE && (name ?? node.nodeName) === node.nodeName,
  );

export const childOf = (parent: Element | undefined, name: string): Element | undefined =>
  childrenOf(parent, name)[0];

export const attributeOf = (element: Element | undefined, name: string): string | undefined =>
  element?.getAttribute(name)?.trim() || undefined;

export const numbersIn = (text: string | null | undefined): number[] =>
  text?.trim() ? text.trim().split(/\s+/).map(Number) : [];
