// One policy on the overview: its flows, its figures, and what is wrong.
import { withQuery } from '../api.js';
import { h, notice, redraw } from '../dom.js';
import { count, plural, policyName, rate } from '../format.js';
import { healthBadge } from '../health.js';
import { asText } from '../json.js';
import { drawFlows } from './flows.js';
import { sparkline } from './sparkline.js';

export class PolicyCard {
  #head = h('header');
  #flows = h('div', { class: 'flows' });
  #figures = h('div', { class: 'figures' });
  #cause = h('div', { class: 'cause' });
  #element = h('article', { class: 'panel card' }, this.#head, this.#flows, this.#figures, this.#cause);

  update({ outline, report, health }) {
    this.#element.ariaLabel = policyName(outline.policy);
    this.#element.dataset.tone = health.tone;
    const troubles = report?.troubles ?? {};
    redraw(this.#head, { outline, health, held: report?.quarantine }, drawHead);
    redraw(this.#flows, { flows: outline.flows, troubles }, drawFlows);
    redraw(this.#figures, health.word === 'Inactive' ? null : report, drawFigures);
    redraw(
      this.#cause,
      { health, cause: report?.cause, troubles, waiting: report?.cause && report.waiting },
      drawCause,
    );
    return this.#element;
  }
}

function drawHead({ outline: { policy, kind, displayName, description, feed }, health, held }) {
  const name = policyName(policy);
  const title = displayName ? asText(displayName) : name;
  return [
    healthBadge(health),
    h('h2', {}, kind === 'relay' ? title : h('a', { href: withQuery('#/policies', { policy }) }, title)),
    h('span', { class: 'tag' }, kind),
    h('span', { class: 'muted clipped grow' }, description ? asText(description) : title !== name && name),
    held > 0 && h('a', { class: 'held', href: withQuery('#/quarantine', { policy }) }, `${count(held)} in quarantine`),
    feed && h('a', { href: withQuery('#/graph', { stream: name }) }, 'Watch live'),
  ];
}

function drawFigures(report) {
  if (!report) {
    return null;
  }
  const figure = (value, name, title) =>
    h('div', { class: 'figure', title }, h('b', {}, value), ' ', h('span', {}, name));
  return [
    sparkline(report.rates),
    figure(report.rates.length ? rate(report.rates.at(-1)) : '–', 'a second'),
    figure(count(report.counts.received), 'received', `${count(report.counts.sent)} sent, since Fuze started`),
    figure(count(report.backlog), 'backlog', placesOf(report.waiting)),
  ];
}

function drawCause({ health, cause, troubles, waiting }) {
  if (!cause || health.tone === 'idle') {
    return null;
  }
  const stopped = health.tone === 'bad';
  const causes = stopped
    ? [cause]
    : Object.entries(troubles).map(([part, words]) =>
        words.includes(part.replace(/^(to|from) /, '')) ? words : `${part}: ${words}`,
      );
  const advice = stopped
    ? 'Mend the cause, then activate the policy again. Its source has kept the messages.'
    : 'Fuze keeps trying, and resumes unaided.';
  return notice(
    health.tone,
    [...new Set(causes)].map((words) => h('p', {}, words)),
    h('p', { class: 'muted' }, advice, placesOf(waiting) && ` Waiting: ${placesOf(waiting)}.`),
  );
}

function placesOf(waiting) {
  return Object.entries(waiting)
    .map(([place, number]) => `${plural(number, 'message')} ${place}`)
    .join(', ');
}
