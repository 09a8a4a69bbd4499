// Finds where in a JSON text a problem lies. The text may be broken.

/** A string with the colon that makes it a key, a bare word or number, or a bracket or comma. */
export const TOKENS = /("(?:[^"\\\n]|\\.)*"?)(\s*:)?|[\w.+-]+|[{}[\],]/g;

/** The offset of the problem's field, or else of the nearest field around it. */
export function placeOf(text, { field, message }) {
  const [, line, column] = message.match(/^not JSON at line (\d+), column (\d+)/) ?? [];
  if (line) {
    const before = text.split('\n').slice(0, line - 1);
    return Math.min(
      text.length,
      before.reduce((sum, each) => sum + each.length + 1, Math.max(0, column - 1)),
    );
  }
  const offsets = offsetsOfFields(text);
  let path = field;
  while (path && !offsets.has(path)) {
    path = path.slice(0, Math.max(0, path.lastIndexOf('.'), path.lastIndexOf('[')));
  }
  return offsets.get(path) ?? 0;
}

/** By paths such as forwardingRules[0].multicast.retry. */
function offsetsOfFields(text) {
  const offsets = new Map();
  const open = [];
  let path = '';
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKENS)) {
    const parent = open.at(-1);
    if (token === '}' || token === ']') {
      open.pop();
    } else if (colon) {
      path = [parent?.path, string.slice(1, -1)].filter(Boolean).join('.');
      offsets.set(path, index);
    } else if (token !== ',') {
      if (parent?.isList) {
        path = `${parent.path}[${parent.length++}]`;
        offsets.set(path, index);
      }
      if (token === '{' || token === '[') {
        open.push({ path, isList: token === '[', length: 0 });
      }
    }
  }
  return offsets;
}
