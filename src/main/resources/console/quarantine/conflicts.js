// Replication: what both sides changed at once, what could not be matched, and why a link is paused.
import { call, policyPath, withQuery } from '../api.js';
import { confirmed } from '../confirm.js';
import { button, empty, fill, h, redraw } from '../dom.js';
import { policyName } from '../format.js';
import { drawTrouble, healthOf, troubleOf } from '../health.js';
import { status } from '../status.js';
import { EntryBrowser } from './browser.js';
import { drawConflict, drawConflictRow } from './conflict.js';

export function showConflicts(root, parameters, signal) {
  let link = null;
  const links = h('select', {
    'aria-label': 'Replication link',
    onchange: () => (location.hash = withQuery('#/conflicts', { policy: links.value })),
  });
  const trouble = h('div', { class: 'row paused' });
  const body = h('div', { class: 'browser' });
  const browser = new EntryBrowser({
    label: 'Conflicts',
    page: async () => {
      const { conflicts, unmatched } = await call('GET', policyPath('viewConflicts', link), { signal });
      return { entries: [...conflicts, ...unmatched], next: null };
    },
    drawRow: drawConflictRow,
    drawDetails: (conflict) => drawConflict(conflict, link, browser),
    drawEmpty: () =>
      empty(
        'No conflicts',
        h('p', {}, 'If both databases change the same thing, Fuze settles it and keeps a note here.'),
      ),
  });
  const refresh = () => browser.act(() => browser.reload());
  const controls = h(
    'div',
    { class: 'row grow', hidden: true },
    links,
    h('span', { class: 'grow' }),
    button('Refresh', refresh),
    button('Drop all', () => browser.act(clear), { class: 'danger' }),
  );
  root.classList.add('full');
  root.append(h('div', { class: 'heading' }, h('h1', {}, 'Replication conflicts'), controls), trouble, body);

  async function clear() {
    if (
      await confirmed(
        `Drop every note of ${policyName(link)}?`,
        'The data in the databases stays as it is.',
        'Drop all',
      )
    ) {
      await call('DELETE', policyPath('clearConflicts', link));
      await browser.reload();
    }
  }

  async function skip() {
    const consequence = 'This database goes on without it, and so may differ from its origin until you run a backfill.';
    if (await confirmed('Skip what the link is stuck at?', consequence, 'Skip')) {
      const { skipped } = await call('POST', policyPath('skipReplication', link));
      return skipped.length > 0 ? `Skipped: ${skipped.join('; ')}` : 'The link was not stuck.';
    }
  }

  function drawPause(found) {
    const isStuck = found?.causes.some((cause) => cause.includes('paused, because'));
    return [drawTrouble(found), isStuck && button('Skip', () => browser.act(skip), { class: 'danger' })];
  }

  status.watch(() => {
    const outlines = (status.policies ?? []).filter(({ replicates }) => replicates);
    const outline = outlines.find(({ policy }) => policy === (link ?? parameters.get('policy'))) ?? outlines[0];
    const report = status.reports.get(outline?.policy);
    if (link !== outline?.policy) {
      link = outline?.policy;
      controls.hidden = !link;
      fill(body, link ? browser.element : drawNoLinks());
      link && refresh();
    }
    redraw(
      links,
      outlines.map(({ policy }) => policy),
      (ids) => ids.map((id) => h('option', { value: id, selected: id === link }, policyName(id))),
    );
    redraw(trouble, outline ? troubleOf(healthOf(outline, report), report) : null, drawPause);
  }, signal);
}

function drawNoLinks() {
  return empty(
    'No conflicts',
    h('p', {}, 'Nothing is replicated into a database. That takes a writer policy with txDataBrokerEndpoints.'),
  );
}
