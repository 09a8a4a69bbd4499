// The last rates as a small chart, scaled from zero to their peak.
import { RATES_KEPT } from '../status.js';

const SVG = 'http://www.w3.org/2000/svg';
const HEIGHT = 30;

export function sparkline(rates) {
  const peak = 1.2 * Math.max(1, ...rates);
  const left = RATES_KEPT - rates.length;
  const points = rates.map((rate, i) => `${left + i},${HEIGHT - (rate / peak) * HEIGHT}`).join(' ');
  const chart = svg('svg', {
    class: 'sparkline',
    viewBox: `0 0 ${RATES_KEPT - 1} ${HEIGHT}`,
    preserveAspectRatio: 'none',
    'aria-hidden': true,
  });
  chart.append(
    svg('polygon', { points: `${left},${HEIGHT} ${points} ${RATES_KEPT - 1},${HEIGHT}` }),
    svg('polyline', { points }),
  );
  return chart;
}

function svg(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}
