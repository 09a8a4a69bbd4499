// The list of policies, beside the editor or the examples.
import { call, policyPath, withQuery } from '../api.js';
import { choiceList, markChosen } from '../choices.js';
import { attempt, h, redraw } from '../dom.js';
import { policyName } from '../format.js';
import { healthOf } from '../health.js';
import { asText } from '../json.js';
import { status } from '../status.js';
import { PolicyEditor } from './editor.js';

export function showPolicies(root, parameters, signal) {
  const chosen = parameters.get('policy');
  const list = choiceList('Policies');
  const content = h('div', { class: 'content' });
  root.classList.add('policies');
  root.append(
    h('aside', { class: 'stack' }, h('a', { class: 'button', href: '#/policies' }, 'New policy'), list),
    content,
  );
  status.watch(() => {
    const rows = (status.policies ?? []).map((outline) => ({
      policy: outline.policy,
      kind: outline.kind,
      health: healthOf(outline, status.reports.get(outline.policy)),
    }));
    redraw(list, rows, () => rows.map(drawRow));
    markChosen(list, list.children[rows.findIndex((row) => row.policy === chosen)]);
  }, signal);

  attempt(content, async () => {
    if (chosen) {
      const { policy } = await call('GET', policyPath('retrievePolicy', chosen), { signal });
      return new PolicyEditor({ id: chosen, policy, saved: true }, signal).element;
    }
    const { examples } = await call('GET', 'examplePolicies', { signal });
    const name = parameters.get('example');
    if (!name) {
      return drawExamples(examples);
    }
    const policy = examples.find((example) => example.name === name)?.policy;
    return new PolicyEditor({ id: policy ? name : '', policy: policy ?? {}, saved: false }, signal).element;
  });
}

function drawRow({ policy, kind, health }) {
  return h(
    'a',
    { href: withQuery('#/policies', { policy }) },
    h('b', { class: `dot ${health.tone} clipped` }, policyName(policy)),
    h('span', { class: 'muted' }, `${kind} · ${health.word.toLowerCase()}`),
  );
}

function drawExamples(examples) {
  const choice = (example, title, description) =>
    h(
      'a',
      { class: 'panel padded', href: withQuery('#/policies', { example }) },
      h('h2', {}, title),
      h('p', { class: 'muted' }, description),
    );
  return [
    h(
      'div',
      { class: 'heading' },
      h('h1', {}, 'New policy'),
      h('span', { class: 'muted' }, 'Start from an example. Nothing runs until you activate it.'),
    ),
    h(
      'div',
      { class: 'examples' },
      examples.map(({ name, policy: { metadata } }) =>
        choice(name, asText(metadata?.displayName ?? name), asText(metadata?.description)),
      ),
      choice('none', 'Blank', 'Paste or write a policy of any kind.'),
    ),
  ];
}
