// Turns a feed's records and a query's rows into one shape:
// {nodes: [{id, type, properties, fallback, expand(depth)}], edges: [{id, type, from, to}], truncated}.
// The fallback is the caption of a node that has no name.
import { call } from '../api.js';
import { asText, isContainer } from '../json.js';

/** The most edges that one expansion brings. */
const EXPANSION_LIMIT = 200;

const NEXT_LEVEL = 'UNWIND $level AS known MATCH (a)-[edge]-(b) WHERE id(a) = known RETURN a, edge, b LIMIT $most';

/** From GraphBuilder's format. */
export function fromModel(stream, { graph, truncated }) {
  const node = ([id, { type, key, attributes }]) => {
    const properties = Object.fromEntries(Object.values(attributes).map(({ name, value }) => [name, value]));
    const expand = async (depth) => {
      const query = new URLSearchParams([
        ['type', type],
        ...key.map((part) => ['key', asText(part)]),
        ['depth', depth],
        ['limit', EXPANSION_LIMIT],
      ]);
      return fromModel(stream, await call('GET', `/api/v1/ingest/${encodeURIComponent(stream)}/graph?${query}`));
    };
    return { id, type, properties, fallback: key.map(asText).join(' · '), expand };
  };
  return {
    nodes: Object.entries(graph.nodes).map(node),
    edges: Object.entries(graph.edges).map(([id, { type, from, to }]) => ({ id, type, from, to })),
    truncated,
  };
}

export function runQuery(text, parameters = {}) {
  return call('POST', '/api/v1/query/cypher', { body: { text, parameters } });
}

export const isNode = (value) =>
  isContainer(value) && 'id' in value && Array.isArray(value.labels) && isContainer(value.properties);

export const isEdge = (value) =>
  isContainer(value) && 'start' in value && 'end' in value && 'name' in value && isContainer(value.properties);

/** Fuze's own nodes and properties are never shown. */
export const isOwn = (name) => /^_fuze/i.test(name);

/** Finds nodes and edges at any depth. An end that was not returned is drawn without its label and properties. */
export function fromRows(rows) {
  const nodes = new Map();
  const edges = new Map();
  const visit = (value) => {
    if (isNode(value)) {
      nodes.set(value.id, value);
    } else if (isEdge(value)) {
      const id = JSON.stringify([value.start, value.name, value.end, value.properties]);
      edges.set(id, { id, type: value.name, from: asText(value.start), to: asText(value.end) });
      [value.start, value.end].forEach(
        (end) => nodes.has(end) || nodes.set(end, { id: end, labels: [], properties: {} }),
      );
    } else if (isContainer(value)) {
      Object.values(value).forEach(visit);
    }
  };
  visit(rows);
  const node = ({ id, labels, properties }) => ({
    id: asText(id),
    ref: id,
    type: labels.join(':') || 'Node',
    properties,
    fallback: asText(keyOf(labels, properties) ?? id),
    expand: (depth) => around(id, depth),
  });
  return {
    nodes: [...nodes.values()].filter(({ labels }) => !labels.some(isOwn)).map(node),
    edges: [...edges.values()],
  };
}

/** A guess: a property named id, or after the label as in OrderID, or else any text. */
function keyOf(labels, properties) {
  const likely = ['id', ...labels.flatMap((label) => [label, `${label}id`])].map((name) => name.toLowerCase());
  const shown = Object.entries(properties).filter(([name]) => !isOwn(name));
  const found =
    shown.find(([name]) => likely.includes(name.toLowerCase())) ?? shown.find(([, value]) => typeof value === 'string');
  return found?.[1];
}

/** Level by level, since a pattern of variable length would walk every path. */
async function around(id, depth) {
  const rows = [];
  const seen = new Set();
  let found = fromRows(rows);
  let level = [id];
  for (let steps = 0; steps < depth && level.length > 0 && !found.truncated; steps++) {
    level.forEach((each) => seen.add(each));
    const { results } = await runQuery(NEXT_LEVEL, { level, most: EXPANSION_LIMIT });
    rows.push(...results);
    found = fromRows(rows);
    found.truncated = results.length === EXPANSION_LIMIT || found.edges.length >= EXPANSION_LIMIT;
    level = found.nodes.map(({ ref }) => ref).filter((each) => !seen.has(each));
  }
  return found;
}
