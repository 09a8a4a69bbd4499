// One policy on the overview: its flows, its figures, and what is wrong.
import { withQuery } from '../api.js';
import { h, redraw } from '../dom.js';
import { count, policyName, rate } from '../format.js';
import { drawTrouble, healthBadge, placesOf, troubleOf } from '../health.js';
import { asText } from '../json.js';
import { drawFlows } from './flows.js';
import { sparkline } from './sparkline.js';

export class PolicyCard {
  #head = h('header');
  #flows = h('div', { class: 'flows' });
  #figures = h('div', { class: 'figures' });
  #cause = h('div', { class: 'cause' });
  #notices = h('div', { class: 'cause muted' });
  #element = h('article', { class: 'panel card' }, this.#head, this.#flows, this.#figures, this.#cause, this.#notices);

  update({ outline, report, health }) {
    this.#element.ariaLabel = policyName(outline.policy);
    this.#element.dataset.tone = health.tone;
    const troubles = report?.troubles ?? {};
    redraw(this.#head, { outline, health, held: report?.quarantine }, drawHead);
    redraw(this.#flows, { flows: outline.flows, troubles }, drawFlows);
    redraw(this.#figures, health.word === 'Inactive' ? null : report, drawFigures);
    redraw(this.#cause, troubleOf(health, report), drawTrouble);
    redraw(this.#notices, report?.notices ?? [], (notices) => notices.map((words) => h('p', {}, words)));
    return this.#element;
  }
}

/** Only a saved policy has a status, and can be edited. */
function drawHead({ outline: { policy, status, kind, displayName, description, feed, replicates }, health, held }) {
  const name = policyName(policy);
  const title = displayName ? asText(displayName) : name;
  return [
    healthBadge(health),
    h('h2', {}, status ? h('a', { href: withQuery('#/policies', { policy }) }, title) : title),
    h('span', { class: 'tag' }, kind),
    h('span', { class: 'muted clipped grow' }, description ? asText(description) : title !== name && name),
    held > 0 && h('a', { class: 'held', href: withQuery('#/quarantine', { policy }) }, `${count(held)} in quarantine`),
    replicates && h('a', { href: withQuery('#/conflicts', { policy }) }, 'See conflicts'),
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
