// Runs Cypher. Nodes and edges are drawn, and other values go into a table.
import { attempt, form, h, notice } from '../dom.js';
import { clip, count, plural } from '../format.js';
import { asText, isContainer } from '../json.js';
import { MOST_NODES } from './drawing.js';
import { fromRows, isEdge, isNode, isOwn, runQuery } from './entities.js';

const MOST_ROWS = 100;

/** Kept from one visit to the next. */
let lastQuery = 'MATCH (a)-[r]->(b) RETURN a, r, b LIMIT 100';

export function queryPanel(draw) {
  const text = h('textarea', { rows: 2, required: true, 'aria-label': 'Cypher query', spellcheck: 'false' }, lastQuery);
  const outlet = h('div', { class: 'stack outlet' });

  async function run() {
    lastQuery = text.value;
    const { columns, results } = await runQuery(text.value);
    const entities = fromRows(results);
    const drawn = entities.nodes.length;
    // A question such as a count leaves the drawing, and its stream, alone.
    if (drawn > 0 || results.length === 0) {
      draw(entities);
    }
    return [
      drawn > MOST_NODES && notice('warn', `Only the first ${MOST_NODES} of ${count(drawn)} nodes are drawn.`),
      h('p', { class: 'muted', role: 'status' }, plural(results.length, 'row')),
      results.some((row) => !row.every(isDrawable)) && drawTable(columns, results),
    ];
  }

  return form(
    { class: 'panel stack query', 'aria-label': 'Query' },
    () => attempt(outlet, run),
    h(
      'div',
      { class: 'row' },
      text,
      h('button', { class: 'primary', title: 'Ctrl+Enter. Runs on the default database, and may write.' }, 'Run'),
    ),
    outlet,
  );
}

function isDrawable(value) {
  return isNode(value) || isEdge(value) || (Array.isArray(value) && value.length > 0 && value.every(isDrawable));
}

function drawTable(columns, rows) {
  const shown = rows
    .filter((row) => !row.some((value) => isNode(value) && value.labels.some(isOwn)))
    .slice(0, MOST_ROWS);
  return h(
    'div',
    { class: 'table', tabindex: 0, role: 'group', 'aria-label': 'Rows' },
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          columns.map((column) => h('th', {}, column)),
        ),
      ),
      h(
        'tbody',
        {},
        shown.map((row) =>
          h(
            'tr',
            {},
            row.map((value) => h('td', {}, clip(inWords(value), 300))),
          ),
        ),
      ),
      rows.length > MOST_ROWS && h('caption', {}, `Only the first ${MOST_ROWS} rows are shown.`),
    ),
  );
}

/** Nodes and edges look as they do in Cypher. */
function inWords(value) {
  if (isNode(value)) {
    return `(:${value.labels.join(':')} ${inWords(value.properties)})`;
  }
  if (isEdge(value)) {
    return `[:${value.name}${Object.keys(value.properties).length ? ` ${inWords(value.properties)}` : ''}]`;
  }
  return isContainer(value)
    ? JSON.stringify(value, (name, member) => (isOwn(name) ? undefined : member))
    : asText(value);
}
