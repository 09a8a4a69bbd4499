// Starts the console, and shows the view that the address names.
import { h } from './dom.js';
import { count } from './format.js';
import { session } from './session.js';
import { showSignIn } from './sign-in.js';
import { status } from './status.js';
import { offerThemes } from './theme.js';
import { showConflicts } from './quarantine/conflicts.js';
import { showGraph } from './graph/graph.js';
import { showOverview } from './overview/overview.js';
import { showPolicies } from './policies/policies.js';
import { showQuarantine } from './quarantine/quarantine.js';

const VIEWS = new Map([
  ['overview', { title: 'Overview', show: showOverview }],
  ['policies', { title: 'Policies', show: showPolicies }],
  ['quarantine', { title: 'Quarantine', show: showQuarantine }],
  ['conflicts', { title: 'Conflicts', show: showConflicts }],
  ['graph', { title: 'Live graph', show: showGraph }],
]);

const main = document.querySelector('main');
const nav = document.querySelector('nav');
const signOut = document.getElementById('sign-out');
let leaving = new AbortController();

/** A view gets an element, the address's parameters, and a signal that fires when the user leaves. */
function route() {
  session.takeTokenFromAddress();
  leaving.abort();
  leaving = new AbortController();
  const root = h('div', { class: 'view' });
  main.replaceChildren(root);
  nav.hidden = signOut.hidden = !session.token;
  if (!session.token) {
    document.title = 'Sign in · Fuze';
    status.stop();
    showSignIn(root);
    return;
  }
  const [, asked, query] = location.hash.match(/^#\/(\w+)(?:\?(.*))?$/) ?? [];
  const name = VIEWS.has(asked) ? asked : 'overview';
  for (const link of nav.children) {
    link.ariaCurrent = link.hash === `#/${name}` ? 'page' : null;
  }
  document.title = `${VIEWS.get(name).title} · Fuze`;
  if (!nav.contains(document.activeElement)) {
    main.focus();
  }
  status.start();
  VIEWS.get(name).show(root, new URLSearchParams(query), leaving.signal);
}

function showStatusInBar() {
  const badge = document.getElementById('quarantined');
  const held = [...status.reports.values()].reduce((sum, report) => sum + report.quarantine, 0);
  badge.textContent = count(held);
  badge.hidden = held === 0;
  const banner = document.getElementById('connection');
  const words = status.failure ? `${status.failure.message} Trying again; what you see may be out of date.` : '';
  if (banner.textContent !== words) {
    banner.textContent = words;
  }
}

offerThemes(document.getElementById('theme'));
signOut.addEventListener('click', () => {
  session.end();
  // So that no draft or sample stays in memory.
  location.reload();
});
status.watch(showStatusInBar);
session.addEventListener('change', route);
addEventListener('hashchange', route);
route();
