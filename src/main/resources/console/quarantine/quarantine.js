// Messages that could not be processed: read the cause, correct, replay, drop.
import { call, withQuery } from '../api.js';
import { confirmed } from '../confirm.js';
import { button, empty, h, redraw } from '../dom.js';
import { clip, count, moment, plural, policyName } from '../format.js';
import { status } from '../status.js';
import { EntryBrowser } from './browser.js';
import { drawEntry } from './entry.js';

const PAGE = 100;

export function showQuarantine(root, parameters, signal) {
  const policy = parameters.get('policy');
  const scope = policy ? `of ${policyName(policy)}` : 'of all policies';
  const browser = new EntryBrowser({
    label: 'Quarantined messages',
    page: async (after) => {
      const page = await call('GET', withQuery('viewQuarantine', { policy, after, limit: PAGE }), { signal });
      return { entries: page.quarantine, next: page.next };
    },
    drawRow,
    drawDetails: (entry) => drawEntry(entry, browser),
    drawEmpty: () =>
      empty(
        policy ? `Nothing ${scope} is in quarantine` : 'Nothing is in quarantine',
        h(
          'p',
          {},
          'A message comes here, with its cause, if it is not JSON, fails its query, or can never fit its destination.',
        ),
      ),
  });

  async function replayAll() {
    if (
      await confirmed(
        `Replay every message ${scope}?`,
        'Each runs again as it is, and returns here if it fails.',
        'Replay all',
      )
    ) {
      const { replayed, kept } = await call('POST', withQuery('replayQuarantine', { policy }));
      await browser.reload();
      return `Replayed ${plural(replayed, 'message')}.${kept ? ` Kept ${count(kept)} for which no policy has a place.` : ''}`;
    }
  }

  async function dropAll() {
    if (await confirmed(`Drop every message ${scope}?`, 'They cannot be brought back.', 'Drop all')) {
      await call('DELETE', withQuery('clearQuarantine', { policy }));
      await browser.reload();
      return 'Dropped.';
    }
  }

  const filter = h('select', {
    'aria-label': 'Policy',
    onchange: () => (location.hash = withQuery('#/quarantine', { policy: filter.value })),
  });
  const total = h('span', { class: 'muted grow' });
  const refresh = () => browser.act(() => browser.reload());
  root.classList.add('full');
  root.append(
    h(
      'div',
      { class: 'heading' },
      h('h1', {}, 'Quarantine'),
      filter,
      total,
      button('Refresh', refresh),
      button('Replay all', () => browser.act(replayAll)),
      policy && button('Drop all', () => browser.act(dropAll), { class: 'danger' }),
    ),
    browser.element,
  );
  status.watch(() => {
    const holding = [...status.reports.values()].filter((report) => report.quarantine).map((report) => report.policy);
    const held = holding
      .filter((id) => !policy || id === policy)
      .reduce((sum, id) => sum + status.reports.get(id).quarantine, 0);
    total.textContent = held ? plural(held, 'message') : '';
    if (held && browser.isEmpty) {
      // The banner tells of a failure, and the next poll tries again.
      browser.reload().catch(() => {});
    }
    redraw(filter, [...new Set(['', ...holding, policy ?? ''])], (ids) =>
      ids.map((id) => h('option', { value: id, selected: id === policy }, id ? policyName(id) : 'All policies')),
    );
  }, signal);
  refresh();
}

function drawRow({ policy, step, creationTime, errorMessage, message }) {
  return [
    h(
      'span',
      { class: 'row' },
      h('b', { class: 'clipped' }, policyName(policy)),
      h('span', { class: 'muted clipped grow' }, step),
      h('time', { class: 'muted' }, moment(creationTime)),
    ),
    h('span', { class: 'clipped' }, clip(errorMessage, 300)),
    h('code', { class: 'muted clipped' }, clip(message ?? '', 200)),
  ];
}
