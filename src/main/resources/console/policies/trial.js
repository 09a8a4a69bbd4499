// Tries a sample message, and shows what each rule would send.
import { attempt, form, h, notice } from '../dom.js';
import { clip, plural } from '../format.js';

const MOST_SHOWN = 20;
const LONGEST_SHOWN = 4000;

/** Kept from one policy to the next. */
let sample = '';

/** For a message from quarantine. */
export function useAsSample(message) {
  sample = message;
}

/** `run` gives the results for a message, or null if the policy has a fault. */
export function trialPanel(run) {
  const outlet = h('div', { class: 'stack outlet' });
  const message = h(
    'textarea',
    {
      rows: 5,
      'aria-label': 'Sample message',
      placeholder: '{"id": "o-1", "total": 900}',
      spellcheck: 'false',
      oninput: () => useAsSample(message.value),
    },
    sample,
  );
  const submit = () =>
    attempt(
      outlet,
      async () =>
        (await run(message.value))?.map(drawResult) ?? notice('warn', 'Not tried: see the fault under the policy.'),
    );
  return form(
    { class: 'panel padded stack', 'aria-label': 'Try a message' },
    submit,
    h('h2', {}, 'Try a message'),
    message,
    h(
      'div',
      { class: 'row' },
      h('button', { title: 'Ctrl+Enter' }, 'Try'),
      h('span', { class: 'muted' }, 'Nothing is sent or written.'),
    ),
    outlet,
  );
}

function drawResult({ step, destinations, messages, writes, error, skipped }) {
  const sends = messages.length ? `Would send ${plural(messages.length, 'message')} to ` : 'Would send nothing.';
  const places = messages.length > 0 && (destinations.length > 1 ? 'each of: ' : '') + destinations.join('; ');
  return h(
    'div',
    { class: 'result' },
    h('b', {}, step),
    !error && !skipped && h('p', { class: 'muted' }, sends, places),
    error && notice('bad', `The message would go to quarantine: ${error}`),
    skipped && notice('warn', `Not run: ${skipped}.`),
    messages.slice(0, MOST_SHOWN).map((message) => h('pre', {}, clip(message, LONGEST_SHOWN))),
    messages.length > MOST_SHOWN &&
      h('p', { class: 'muted' }, `And ${plural(messages.length - MOST_SHOWN, 'more message')}.`),
    writes && h('p', { class: 'muted' }, 'It also writes or calls apoc.broker.send. That was rolled back.'),
  );
}
