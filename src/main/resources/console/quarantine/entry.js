// One message in quarantine.
import { call, withQuery } from '../api.js';
import { confirmed } from '../confirm.js';
import { button, facts, field, h, notice } from '../dom.js';
import { clip, moment, policyName } from '../format.js';
import { parseJson, prettyJson } from '../json.js';
import { status } from '../status.js';
import { useAsSample } from '../policies/trial.js';

const LONGEST_EDITABLE = 1_000_000;

export function drawEntry(entry, browser) {
  const id = encodeURIComponent(entry.fuzeId);
  const owner = () => status.policies?.find(({ policy }) => policy === entry.policy);
  const text = entry.message ?? '';
  const tooLong = text.length > LONGEST_EDITABLE;
  const message = h(
    'textarea',
    { spellcheck: 'false', readonly: tooLong },
    tooLong ? clip(text, LONGEST_EDITABLE) : indented(text),
  );
  // What is shown may differ in white space, so a message that nobody edited is replayed from the store.
  const untouched = message.value;
  const replayButton = button('Replay', () => browser.act(replay), { class: 'primary' });
  message.addEventListener('input', () => {
    replayButton.textContent = message.value === untouched ? 'Replay' : 'Replay corrected';
  });

  async function replay() {
    const body = message.value === untouched ? undefined : message.value;
    if (body === '') {
      throw new Error('An empty message cannot be replayed. Correct it, or drop it.');
    }
    await call('POST', `replayQuarantine/${id}`, { body });
    await browser.remove(entry);
    const waits = owner() && owner().status !== 'ACTIVE';
    return `${waits ? 'It will be replayed once its policy is active' : 'Replayed'}. If it fails again, it returns as a new entry.`;
  }

  async function drop() {
    if (await confirmed('Drop this message?', 'It cannot be brought back.', 'Drop')) {
      await call('DELETE', `clearQuarantine/${id}`);
      await browser.remove(entry);
      return 'Dropped.';
    }
  }

  const toEditor = {
    href: withQuery('#/policies', { policy: entry.policy }),
    onclick: () => useAsSample(message.value),
  };
  return [
    h('div', { class: 'notice bad' }, h('p', {}, entry.errorMessage), h('code', { class: 'muted' }, entry.errorCode)),
    facts([
      ['Policy', entry.policy.includes('/') ? h('a', toEditor, policyName(entry.policy)) : entry.policy],
      ['Step', entry.step],
      ['Time', moment(entry.creationTime)],
      ['Message id', h('code', {}, entry.messageId)],
    ]),
    entry.messageBase64 &&
      notice('warn', 'Some bytes are not UTF-8. A replay keeps them, unless you edit the message.'),
    tooLong && notice('warn', 'This is only the beginning of the message, which is too long to edit here.'),
    field('Message', message),
    h(
      'div',
      { class: 'row' },
      replayButton,
      button('Drop', () => browser.act(drop), { class: 'danger' }),
    ),
  ];
}

function indented(text) {
  try {
    return prettyJson(parseJson(text));
  } catch {
    return text;
  }
}
