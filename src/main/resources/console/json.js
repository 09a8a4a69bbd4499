// JSON that reads well, and keeps numbers as they were written: Neo4j has 64-bit integers, and tells 1.0 from 1.
const WIDTH = 96;

export function parseJson(text) {
  return JSON.parse(text, (_, value, context) =>
    typeof value === 'number' && context && context.source !== String(value) ? JSON.rawJSON(context.source) : value,
  );
}

/** Whether the value is an object or a list. */
export function isContainer(value) {
  return typeof value === 'object' && value !== null && !JSON.isRawJSON?.(value);
}

/** Indented, but with each short object or list on one line. */
export function prettyJson(value, indent = '', taken = 0) {
  if (!isContainer(value)) {
    return JSON.stringify(value);
  }
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const inner = `${indent}  `;
  const members = Object.entries(value).map(([key, member]) => {
    const name = Array.isArray(value) ? '' : `${JSON.stringify(key)}: `;
    return name + prettyJson(member, inner, name.length);
  });
  const line = open + members.join(', ') + close;
  const fits = indent.length + taken + line.length <= WIDTH && !line.includes('\n');
  return fits || !members.length ? line : `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** A string as itself, and anything else as JSON. */
export function asText(value) {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}
