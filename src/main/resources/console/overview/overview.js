// Every policy and stream, those in trouble first.
import { arrange, empty, h, redraw } from '../dom.js';
import { count } from '../format.js';
import { healthOf } from '../health.js';
import { status } from '../status.js';
import { PolicyCard } from './card.js';

/** These are no policies, but they have reports like theirs. Each is shown once it has work. */
const BUILT_IN = [
  {
    policy: 'writer',
    kind: 'writer',
    displayName: 'Requests',
    description: 'Writer requests that name no policy.',
    flows: [{ sources: ['REST requests'], step: 'Runs each request', destinations: ['The database that each names'] }],
  },
  {
    policy: 'outbox',
    kind: 'relay',
    displayName: 'Outbox relay',
    description: 'Delivers what triggers and queries send with apoc.broker.send.',
    flows: [{ sources: ['The outbox of each database'], step: 'Relay', destinations: ['The broker that each names'] }],
  },
];

export function showOverview(root, _, signal) {
  const totals = h('div', { class: 'totals' });
  const filter = h('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter policies', oninput: draw });
  const list = h('div', { class: 'stack cards' });
  const nothing = h('div');
  let cards = new Map();
  root.append(h('div', { class: 'heading' }, h('h1', {}, 'Overview'), totals, filter), list, nothing);

  function draw() {
    const rows = outlines().map((outline) => {
      const report = status.reports.get(outline.policy);
      return { outline, report, health: healthOf(outline, report) };
    });
    const shown = rows
      .filter(({ outline }) => matches(outline, filter.value))
      .sort((a, b) => a.health.rank - b.health.rank);
    cards = new Map(shown.map(({ outline }) => [outline.policy, cards.get(outline.policy) ?? new PolicyCard()]));
    arrange(
      list,
      shown.map((row) => cards.get(row.outline.policy).update(row)),
    );
    filter.hidden = rows.length === 0;
    redraw(totals, totalsOf(rows), (all) =>
      all.map(({ tone, number, words }) => h('span', { class: `dot ${tone}` }, h('b', {}, count(number)), ` ${words}`)),
    );
    redraw(nothing, { loaded: !!status.policies, any: rows.length > 0, shown: shown.length > 0 }, drawNothing);
  }

  status.watch(draw, signal);
}

function outlines() {
  const inUse = (report) => report && (report.counts.received || report.backlog || report.quarantine || report.cause);
  const usersRoutes = [...status.reports.values()]
    .filter(({ kind }) => kind === 'route')
    .map(({ policy, kind }) => ({ policy, kind, description: 'Your own Camel routes.', flows: [] }));
  return [
    ...(status.policies ?? []),
    ...usersRoutes,
    ...BUILT_IN.filter(({ policy }) => inUse(status.reports.get(policy))),
  ];
}

function matches({ policy, kind, displayName, flows }, words) {
  const places = flows.flatMap((flow) => [...flow.sources, ...flow.destinations]);
  return [policy, kind, displayName, ...places].join('\n').toLowerCase().includes(words.trim().toLowerCase());
}

function totalsOf(rows) {
  return [
    ...Map.groupBy(
      rows.toSorted((a, b) => a.health.rank - b.health.rank),
      (row) => row.health.word,
    ),
  ].map(([word, group]) => ({ tone: group[0].health.tone, number: group.length, words: word.toLowerCase() }));
}

function drawNothing({ loaded, any, shown }) {
  if (!loaded) {
    return empty('Loading…');
  }
  if (any) {
    return !shown && empty('No policy matches the filter');
  }
  return empty(
    'No policies yet',
    h('p', {}, 'A policy moves messages from a source, through a Cypher step, to its destinations.'),
    h('a', { class: 'button primary', href: '#/policies' }, 'Start from an example'),
  );
}
