// Cytoscape's style, in the colours of the page's theme.
import { h } from '../dom.js';

/** As many as graph.css has. */
export const COLOURS = 10;

export function styleFor(container) {
  // A canvas knows neither variables nor light-dark(), so an element works each colour out.
  const probe = container.appendChild(h('span'));
  const colour = (variable) => {
    probe.style.color = `var(--${variable})`;
    return getComputedStyle(probe).color;
  };
  const text = {
    'font-family': getComputedStyle(container).fontFamily,
    'text-outline-color': colour('surface'),
    'text-outline-width': 2,
  };
  const rules = {
    node: {
      ...text,
      width: 'mapData(degree, 1, 20, 13, 26)',
      height: 'mapData(degree, 1, 20, 13, 26)',
      label: 'data(label)',
      color: colour('text'),
      'font-size': 10,
      'text-valign': 'bottom',
      'text-margin-y': 2,
    },
    // From afar, only the hubs are named.
    'node.far': { 'text-opacity': 0 },
    'node[degree > 3]': { 'font-size': 13, 'text-opacity': 1, 'z-index': 1 },
    ...Object.fromEntries(
      Array.from({ length: COLOURS }, (_, i) => [`node[colour = ${i}]`, { 'background-color': colour(`colour-${i}`) }]),
    ),
    edge: {
      width: 1,
      'curve-style': 'bezier',
      'line-color': colour('edge'),
      'target-arrow-color': colour('edge'),
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.7,
    },
    'node.far[degree > 3]': { 'font-size': 19 },
    'node.chosen': {
      'border-width': 3,
      'border-color': colour('text'),
      'font-weight': 600,
      'text-opacity': 1,
      'z-index': 2,
    },
    'edge.near': { width: 1.5, 'line-color': colour('accent'), 'target-arrow-color': colour('accent') },
    'edge.named': {
      ...text,
      label: 'data(label)',
      color: colour('muted'),
      'font-size': 8,
      'text-rotation': 'autorotate',
    },
  };
  probe.remove();
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
