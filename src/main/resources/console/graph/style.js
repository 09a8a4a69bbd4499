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
      width: 18,
      height: 18,
      label: 'data(label)',
      color: colour('text'),
      'font-size': 11,
      'min-zoomed-font-size': 8,
      'text-valign': 'bottom',
      'text-margin-y': 3,
    },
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
    'node.chosen': {
      width: 26,
      height: 26,
      'border-width': 3,
      'border-color': colour('text'),
      'font-weight': 600,
      'z-index': 2,
    },
    'edge.near': {
      ...text,
      width: 1.5,
      label: 'data(label)',
      color: colour('accent'),
      'font-size': 9,
      'min-zoomed-font-size': 8,
      'text-rotation': 'autorotate',
      'line-color': colour('accent'),
      'target-arrow-color': colour('accent'),
    },
  };
  probe.remove();
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
