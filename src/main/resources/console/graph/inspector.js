// Beside the canvas: a list of its nodes, which the keyboard can reach, and the selected node.
import { choiceList, markChosen } from '../choices.js';
import { arrange, attempt, button, facts, fill, form, h, notice, redraw } from '../dom.js';
import { clip, plural } from '../format.js';
import { asText } from '../json.js';
import { isOwn } from './entities.js';

const DEPTHS = [1, 2, 3, 4, 5];

/** `pause` stops the stream, so that it does not push an expansion off the canvas. */
export function inspector(drawing, pause) {
  const filter = h('input', {
    type: 'search',
    placeholder: 'Find a node',
    'aria-label': 'Find a node',
    oninput: drawList,
  });
  const list = choiceList('Nodes');
  const properties = h('div', { class: 'stack properties' });
  const depth = h(
    'select',
    { 'aria-label': 'Depth' },
    DEPTHS.map((steps) => h('option', { value: steps }, `to depth ${steps}`)),
  );
  const outlet = h('div', { class: 'outlet' });
  const selected = form(
    { class: 'panel padded stack selected', 'aria-label': 'Selected node', hidden: true },
    () => attempt(outlet, expand),
    properties,
    h('div', { class: 'row' }, h('button', { class: 'primary' }, 'Expand'), depth),
    outlet,
  );
  let rows = new Map();

  async function expand() {
    pause();
    const found = await drawing.selected.expand(depth.value);
    drawing.add([found]);
    const size = `${plural(found.nodes.length, 'node')} and ${plural(found.edges.length, 'edge')}`;
    return found.truncated ? notice('warn', `Stopped at ${size}. There are more.`) : `Found ${size}.`;
  }

  function drawList() {
    const words = filter.value.trim().toLowerCase();
    const shown = drawing.nodes.filter(({ type, caption }) => `${type} ${caption}`.toLowerCase().includes(words));
    rows = new Map(shown.map(({ id }) => [id, rows.get(id) ?? button('', () => drawing.select(id))]));
    shown.forEach(({ id, type, caption, colour }) =>
      redraw(rows.get(id), [type, caption], () => [
        h('span', { class: `dot clipped colour-${colour}` }, caption),
        ' ',
        h('span', { class: 'muted clipped' }, type),
      ]),
    );
    arrange(list, [...rows.values()]);
    markChosen(list, rows.get(drawing.selected?.id));
  }

  function drawSelected() {
    const node = drawing.selected;
    selected.hidden = !node;
    redraw(properties, node ?? null, () => node && drawNode(node));
  }

  drawing.addEventListener('change', () => {
    // Rows would move away under the pointer.
    if (!list.matches(':hover')) {
      drawList();
    }
    drawSelected();
  });
  drawing.addEventListener('select', () => {
    markChosen(list, rows.get(drawing.selected?.id));
    fill(outlet);
    drawSelected();
  });
  list.addEventListener('pointerleave', drawList);
  return h('div', { class: 'stack inspector' }, h('div', { class: 'panel stack nodes' }, filter, list), selected);
}

function drawNode({ type, caption, colour, properties }) {
  const shown = Object.entries(properties).filter(([name]) => !isOwn(name));
  return [
    h(
      'div',
      { class: 'row' },
      h('h2', { class: `dot clipped colour-${colour}` }, caption),
      h('span', { class: 'tag' }, type),
    ),
    facts(shown.map(([name, value]) => [name, clip(asText(value), 1000) || '""'])),
  ];
}
