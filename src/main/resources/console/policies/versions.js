// A policy's versions, newest first.
import { button, h } from '../dom.js';
import { moment } from '../format.js';

/** The policy is null if it was never saved. */
export function drawVersions(saved, open) {
  const earlier = (saved?.metadata.versions ?? []).toReversed();
  const row = (when, control) => h('li', { class: 'row' }, h('span', { class: 'grow' }, when), control);
  const earlierRow = (policy) => {
    const when = moment(policy.metadata.updatedAt);
    return row(
      when,
      button('Go back', () => open({ policy, when }), { 'aria-label': `Go back to ${when}` }),
    );
  };
  return [
    h('h2', {}, 'Versions'),
    saved &&
      h(
        'ul',
        { class: 'versions' },
        row(moment(saved.metadata.updatedAt), h('span', { class: 'tag' }, 'current')),
        earlier.map(earlierRow),
      ),
    earlier.length === 0 && h('p', { class: 'muted' }, 'Each save keeps the version that it replaces.'),
  ];
}
