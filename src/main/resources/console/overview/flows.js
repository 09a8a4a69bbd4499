// Draws source, step and destinations. Flows that follow each other and share their sources branch from one box.
import { h } from '../dom.js';
import { clip } from '../format.js';
import { placeOfPart } from '../health.js';

const KINDS_OF_PLACE =
  /^(Kafka topic|RabbitMQ (?:exchange|queue)|SQS queue|Neo4j at|The (?:event stream|file|S3 object)) (.+)$/s;

export function drawFlows({ flows, troubles }) {
  const branches = [];
  for (const flow of flows) {
    const last = branches.at(-1);
    if (last && String(last[0].sources) === String(flow.sources)) {
      last.push(flow);
    } else {
      branches.push([flow]);
    }
  }
  const places = (label, names) =>
    h(
      'ul',
      { class: `places ${label}`, 'aria-label': label },
      names.map((name) => drawPlace(name, troubles)),
    );
  return branches.map((branch) =>
    h(
      'div',
      { class: 'flow' },
      places('sources', branch[0].sources),
      h(
        'div',
        { class: 'branches' },
        branch.map((flow) => h('div', { class: 'branch' }, drawStep(flow), places('destinations', flow.destinations))),
      ),
    ),
  );
}

function drawPlace(name, troubles) {
  const [, kind, rest] = name.match(KINDS_OF_PLACE) ?? [];
  const failing = Object.entries(troubles).some(
    ([part, cause]) => placeOfPart(part).toLowerCase() === name.toLowerCase() || cause.startsWith(`${name}:`),
  );
  return h(
    'li',
    {},
    h(
      'div',
      { class: failing ? 'box failing' : 'box', title: name },
      kind ? [h('span', { class: 'muted' }, `${kind} `), h('b', {}, rest)] : name,
    ),
  );
}

function drawStep({ step, cypher }) {
  return h(
    'div',
    { class: 'step' },
    h(
      'div',
      { class: 'box', title: cypher && clip(cypher, 1000) },
      h('b', {}, step),
      cypher && [' ', h('code', {}, clip(cypher, 200))],
    ),
  );
}
