// One conflict, or one entity that could not be matched, and a way to choose another value.
import { call, policyPath } from '../api.js';
import { facts, field, form, h, notice } from '../dom.js';
import { moment } from '../format.js';
import { parseJson } from '../json.js';

const BACKFILL = 'Then run a backfill to copy it.';
const KINDS = {
  LOCAL_EDIT_WON: ['This database’s edit won', 'Both sides changed this field. The edit made here was the later one.'],
  REMOTE_EDIT_WON: [
    'The origin’s edit won',
    'Both sides changed this field. The edit made at the origin was the later one.',
  ],
  LOCAL_DELETE_WON: [
    'This database’s delete won',
    'The origin changed an entity that had been deleted here. It stays deleted.',
  ],
  REMOTE_DELETE_WON: [
    'The origin’s delete won',
    'The origin deleted an entity that had been changed here. It is deleted here too.',
  ],
  NO_KEY: ['Not replicated: no key', `The entity has none of the trigger’s uidKeys. Give it one. ${BACKFILL}`],
  AMBIGUOUS_KEY: [
    'Not replicated: key is not unique',
    `Several entities here have this key. Make it unique. ${BACKFILL}`,
  ],
  MISSING: [
    'Not replicated: missing here',
    'The entity, or an end of it, is not in this database. A backfill copies it.',
  ],
};

/** As in txData: label or type, key, and the key's value. These names need no escapes in Cypher. */
const ENTITY = /^`([^`\\]+)`:`([^`\\]+)`:`(.*)`$/s;

const inWords = (entity) => entity.replace(ENTITY, '$1 $2 = $3');

export function drawConflictRow({ kind, entity, field, time }) {
  return [
    h(
      'span',
      { class: 'row' },
      h('b', { class: 'clipped grow' }, inWords(entity)),
      h('time', { class: 'muted' }, moment(time)),
    ),
    h('span', { class: 'clipped' }, field && [h('code', {}, field), ' · '], KINDS[kind][0]),
  ];
}

export function drawConflict(conflict, link, browser) {
  const { kind, entity, field, kept, discarded, origin, time } = conflict;
  const value = (text) =>
    field && (text === null ? h('span', { class: 'muted' }, 'no value') : h('code', {}, text || '""'));
  return [
    notice('warn', h('b', {}, KINDS[kind][0]), h('p', {}, KINDS[kind][1])),
    facts([
      ['Entity', inWords(entity)],
      ['Field', field],
      ['Kept', value(kept)],
      ['Discarded', value(discarded)],
      ['Origin', origin],
      ['Time', moment(time)],
    ]),
    field && !field.startsWith(':') && ENTITY.test(entity) && drawCorrection(conflict, link, browser),
  ];
}

function drawCorrection(conflict, link, browser) {
  const value = h(
    'textarea',
    { class: 'short', required: true, spellcheck: 'false' },
    JSON.stringify(guessValue(conflict.discarded)),
  );
  return form(
    { class: 'stack correction' },
    () => browser.act(() => correct(conflict, link, value.value)),
    field('Another value, as JSON', value),
    h(
      'div',
      { class: 'row' },
      h('button', { class: 'primary' }, 'Write it'),
      h(
        'span',
        { class: 'muted' },
        'It is written here as a new edit. A note has no types and may be cut short, so check it.',
      ),
    ),
  );
}

/** A note has every value as text. */
function guessValue(text) {
  return /^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/.test(text) ? parseJson(text) : text;
}

async function correct({ entity, field }, link, json) {
  const [, group, key, keyText] = entity.match(ENTITY);
  const parameters = { keys: [keyText, guessValue(keyText)], values: { [field]: readValue(json) } };
  // The note does not say whether the entity is a node or a relationship.
  const statements = [`(e:\`${group}\`)`, `()-[e:\`${group}\`]->()`].map((pattern) => ({
    statement: `MATCH ${pattern} WHERE e.\`${key}\` IN $keys WITH collect(e) AS found WHERE size(found) = 1
                UNWIND found AS e SET e += $values RETURN true AS written`,
    parameters,
  }));
  const { transactionResult } = await call('POST', policyPath('write', link), {
    body: { statements, splitAllowed: false },
  });
  const { status, errorMessage } = transactionResult.transactionRequest;
  if (status !== 'SUCCEEDED' || transactionResult.records.length === 0) {
    throw new Error(errorMessage ?? 'Nothing was written: there is not exactly one such entity in this database.');
  }
  return `Wrote ${field} of ${inWords(entity)}.`;
}

function readValue(json) {
  try {
    return parseJson(json);
  } catch {
    throw new Error('The value is not JSON. Text needs double quotes, and null removes the property.');
  }
}
