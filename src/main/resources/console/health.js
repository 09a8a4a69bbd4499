// A policy's state in one word, and its trouble in a few lines.
import { h, notice } from './dom.js';
import { plural } from './format.js';

/** A lower rank needs attention sooner. The report may be missing, or older than the outline. */
export function healthOf(outline, report) {
  if (outline.status === 'INACTIVE_WITH_ERROR') {
    return { word: 'Stopped', tone: 'bad', rank: 0 };
  }
  if (outline.status === 'INACTIVE') {
    return { word: 'Inactive', tone: 'idle', rank: 3 };
  }
  if (report?.state === 'WAITING') {
    return { word: 'Waiting', tone: 'warn', rank: 1 };
  }
  return report?.state === 'RUNNING'
    ? { word: 'Running', tone: 'good', rank: 2 }
    : { word: 'Active', tone: 'idle', rank: 2 };
}

export function healthBadge({ word, tone }) {
  return h('span', { class: `badge ${tone}` }, word);
}

/** Null if nothing is wrong. */
export function troubleOf(health, report) {
  if (!report?.cause || !['bad', 'warn'].includes(health?.tone)) {
    return null;
  }
  if (health.tone === 'bad') {
    return { tone: 'bad', causes: [report.cause], advice: 'Mend the cause, then activate the policy again.' };
  }
  const causes = Object.entries(report.troubles).map(([part, cause]) =>
    cause.includes(placeOfPart(part)) ? cause : `${part}: ${cause}`,
  );
  const waiting = report.backlog > 0 ? ` Waiting: ${placesOf(report.waiting)}.` : '';
  return { tone: 'warn', causes: [...new Set(causes)], advice: `Fuze keeps trying, and resumes unaided.${waiting}` };
}

export function drawTrouble(trouble) {
  return (
    trouble &&
    notice(
      trouble.tone,
      trouble.causes.map((cause) => h('p', {}, cause)),
      h('p', { class: 'muted' }, trouble.advice),
    )
  );
}

/** A report names a part like "to Kafka topic orders". */
export const placeOfPart = (part) => part.replace(/^(to|from) /, '');

export function placesOf(waiting) {
  return Object.entries(waiting)
    .map(([place, number]) => `${plural(number, 'message')} ${place}`)
    .join(', ');
}
