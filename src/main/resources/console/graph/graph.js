// The live graph: a stream's entities as they are written, or a query's result.
import { withQuery } from '../api.js';
import { button, empty, h, redraw } from '../dom.js';
import { plural, policyName } from '../format.js';
import { status } from '../status.js';
import { Drawing } from './drawing.js';
import { fromModel } from './entities.js';
import { follow, RECORDS_A_SECOND } from './feed.js';
import { inspector } from './inspector.js';
import { queryPanel } from './query.js';

const FEED_STATES = {
  connecting: { tone: 'idle', words: 'Connecting…' },
  live: { tone: 'good', words: 'Live' },
  sampling: { tone: 'good', words: `Live, showing a sample of about ${RECORDS_A_SECOND} records a second` },
  paused: { tone: 'idle', words: 'Paused' },
};

export async function showGraph(root, parameters, signal) {
  const canvas = h('div', {
    class: 'canvas',
    role: 'img',
    'aria-label': 'The graph. Its nodes are also in the list of nodes.',
  });
  const [legend, nothing, size, state] = ['legend', 'overlay', 'muted', 'grow clipped'].map((name) =>
    h('div', { class: name }),
  );
  const streams = h('select', {
    'aria-label': 'Stream',
    onchange: () => (location.hash = withQuery('#/graph', { stream: streams.value })),
  });
  const toggle = button('Pause', () => (following ? pause() : resume()));
  const stage = h('div', { class: 'panel stage' }, canvas, legend, nothing);
  const layout = h('div', { class: 'graph' }, stage);
  let stream = parameters.get('stream');
  let following = null;
  let showsQuery = false;
  root.classList.add('full');
  root.append(h('div', { class: 'heading' }, h('h1', {}, 'Live graph'), streams, toggle, state, size), layout);

  const { default: cytoscape } = await import('../cytoscape.js');
  if (signal.aborted) {
    return;
  }
  const drawing = new Drawing(cytoscape, canvas, signal);
  stage.append(
    h(
      'div',
      { class: 'row tools' },
      button('+', () => drawing.zoomBy(1.4), { 'aria-label': 'Zoom in' }),
      button('−', () => drawing.zoomBy(1 / 1.4), { 'aria-label': 'Zoom out' }),
      button('Fit', () => drawing.fit()),
      button('Clear', () => drawing.clear()),
    ),
  );
  layout.append(inspector(drawing, pause), queryPanel(showResult));

  function showState(name, cause) {
    redraw(state, FEED_STATES[name] ?? { tone: 'bad', words: `${cause} Trying again.` }, ({ tone, words }) =>
      h('span', { class: `dot ${tone}`, role: 'status', title: words }, words),
    );
  }

  function resume() {
    if (showsQuery) {
      drawing.clear();
    }
    showsQuery = false;
    following = new AbortController();
    toggle.textContent = 'Pause';
    const draw = (records) => drawing.add(records.map((record) => fromModel(stream, record)));
    follow(stream, draw, showState, AbortSignal.any([signal, following.signal]));
  }

  function pause() {
    if (following) {
      following.abort();
      following = null;
      toggle.textContent = 'Resume';
      showState('paused');
    }
  }

  /** A stream and a query name the same node differently, so they are never drawn together. */
  function showResult(entities) {
    pause();
    showsQuery = true;
    drawing.clear();
    drawing.add([entities]);
  }

  function drawFrame() {
    const { nodes, edges } = drawing.size;
    size.textContent = nodes ? `${plural(nodes, 'node')}, ${plural(edges, 'edge')}` : '';
    redraw(legend, drawing.types, (types) =>
      types.map(({ type, colour }) => h('span', { class: `dot colour-${colour}` }, type)),
    );
    redraw(nothing, { nodes: nodes > 0, stream }, () => nodes === 0 && drawNothing(stream));
  }

  drawing.addEventListener('change', drawFrame);
  if (stream) {
    resume();
  }
  status.watch(() => {
    const names = (status.policies ?? []).filter(({ feed }) => feed).map(({ policy }) => policyName(policy));
    if (!stream && names.length > 0 && !showsQuery) {
      stream = names[0];
      resume();
    }
    streams.hidden = toggle.hidden = !stream;
    redraw(streams, { names, stream }, () =>
      [...new Set([...names, stream])].map((name) => h('option', { value: name, selected: name === stream }, name)),
    );
    drawFrame();
  }, signal);
}

function drawNothing(stream) {
  const how = stream
    ? 'The stream’s entities appear here as they are written. You can also run a query below.'
    : 'A stream with a graph model shows its entities here as they are written. There is none, but you can run a query below.';
  return empty('Nothing to draw yet', h('p', {}, how));
}
