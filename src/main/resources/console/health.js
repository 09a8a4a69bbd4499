// A policy's state in one word.
import { h } from './dom.js';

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
