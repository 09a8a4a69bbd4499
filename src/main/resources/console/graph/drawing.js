// The nodes and edges on the canvas. Beyond its limits, those that were seen longest ago make room.
import { clip } from '../format.js';
import { asText } from '../json.js';
import { Forces } from './forces.js';
import { COLOURS, styleFor } from './style.js';

export const MOST_NODES = 250;
const MOST_EDGES = 600;
const CLOSEST_FIT = 1.3;
const LEGIBLE_ZOOM = 0.75;
const MOST_NAMED_EDGES = 8;
const MARGIN = 48;

/** Fires `change` when its content changes, and `select` when the selection does. */
export class Drawing extends EventTarget {
  /** By id, the one seen longest ago first. */
  #nodes = new Map();
  #edges = new Set();
  #colours = new Map();
  #arrivals = 0;
  #selectedId = null;
  #keepsFitted = true;
  #cy;
  #forces;

  constructor(cytoscape, container, signal) {
    super();
    const cy = cytoscape({
      container,
      style: styleFor(container),
      minZoom: 0.15,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.#cy = cy;
    this.#forces = new Forces(cy, () => this.#keepsFitted && this.#fitNow());
    cy.on('tap', ({ target }) => this.select(target !== cy && target.isNode() ? target.id() : null));
    cy.on('dragpan scrollzoom pinchzoom drag', () => (this.#keepsFitted = false));
    cy.on('zoom', () => cy.nodes().toggleClass('far', cy.zoom() < LEGIBLE_ZOOM));
    cy.on('resize', () => this.#keepsFitted && this.#fitNow());
    addEventListener('themechange', () => cy.style(styleFor(container)), { signal });
    signal.addEventListener('abort', () => cy.destroy());
  }

  /** Newest first. */
  get nodes() {
    return [...this.#nodes.values()].sort((a, b) => b.arrival - a.arrival);
  }

  get selected() {
    return this.#nodes.get(this.#selectedId);
  }

  get size() {
    return { nodes: this.#nodes.size, edges: this.#cy.edges().length };
  }

  get types() {
    const present = new Set(this.nodes.map(({ type }) => type));
    return [...this.#colours].filter(([type]) => present.has(type)).map(([type, colour]) => ({ type, colour }));
  }

  add(groups) {
    if (groups.length === 0 || this.#cy.destroyed()) {
      return;
    }
    this.#cy.batch(() => {
      for (const { nodes, edges } of groups) {
        const fresh = nodes.slice(0, MOST_NODES).filter((node) => this.#addNode(node));
        edges.slice(0, MOST_EDGES).forEach((edge) => this.#addEdge(edge));
        this.#forces.place(fresh.map(({ id }) => this.#cy.getElementById(id)));
      }
      this.#makeRoom();
      this.#restyle();
    });
    this.#forces.start();
    this.dispatchEvent(new Event('change'));
  }

  clear() {
    this.#cy.elements().remove();
    this.#nodes.clear();
    this.#edges.clear();
    this.#keepsFitted = true;
    this.select(null);
    this.dispatchEvent(new Event('change'));
  }

  select(id) {
    this.#selectedId = id;
    this.#restyle();
    if (id && !this.#keepsFitted && !this.#isInSight(id)) {
      this.#cy.center(this.#cy.getElementById(id));
    }
    this.dispatchEvent(new Event('select'));
  }

  fit() {
    this.#keepsFitted = true;
    this.#fitNow();
  }

  zoomBy(factor) {
    const cy = this.#cy;
    this.#keepsFitted = false;
    const middle = this.selected
      ? cy.getElementById(this.#selectedId).renderedPosition()
      : { x: cy.width() / 2, y: cy.height() / 2 };
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: middle });
  }

  /** Tells whether the node is new. A record that has only a node's key takes nothing from what is known of it. */
  #addNode(given) {
    const known = this.#nodes.get(given.id);
    const properties = { ...known?.properties, ...given.properties };
    if (!this.#colours.has(given.type)) {
      this.#colours.set(given.type, this.#colours.size % COLOURS);
    }
    const name = Object.keys(properties).find((key) => /(name|title)$/i.test(key));
    const caption = clip(name ? asText(properties[name]) : given.fallback, 60);
    const arrival = known?.arrival ?? this.#arrivals++;
    const node = { ...given, properties, caption, arrival, colour: this.#colours.get(given.type) };
    this.#nodes.delete(node.id);
    this.#nodes.set(node.id, node);
    const data = { label: clip(caption, 20), colour: node.colour };
    if (known) {
      this.#cy.getElementById(node.id).data(data);
    } else {
      this.#cy.add({ data: { id: node.id, degree: 0, ...data } });
    }
    return !known;
  }

  #addEdge({ id, type, from, to }) {
    if (this.#nodes.has(from) && this.#nodes.has(to)) {
      this.#edges.delete(id);
      this.#edges.add(id);
      if (this.#cy.getElementById(id).empty()) {
        this.#cy.add({ data: { id, source: from, target: to, label: clip(type, 30) } });
      }
    }
  }

  #makeRoom() {
    for (const [ids, most] of [
      [this.#nodes, MOST_NODES],
      [this.#edges, MOST_EDGES],
    ]) {
      for (const id of ids.keys()) {
        if (ids.size > most && id !== this.#selectedId) {
          ids.delete(id);
          this.#cy.getElementById(id).remove();
        }
      }
    }
  }

  #restyle() {
    const cy = this.#cy;
    const chosen = cy.getElementById(this.#selectedId);
    const near = chosen.connectedEdges();
    cy.batch(() => {
      cy.nodes().forEach((node) => {
        node.toggleClass('chosen', chosen.has(node)).toggleClass('far', cy.zoom() < LEGIBLE_ZOOM);
        if (node.data('degree') !== node.degree()) {
          node.data('degree', node.degree());
        }
      });
      cy.edges().forEach((edge) => {
        const isNear = near.has(edge);
        edge
          .toggleClass('near', isNear)
          .toggleClass('named', isNear ? near.length <= MOST_NAMED_EDGES : this.#edges.size <= 3 * MOST_NAMED_EDGES);
      });
    });
  }

  #isInSight(id) {
    const { x, y } = this.#cy.getElementById(id).renderedPosition();
    return x > 0 && y > 0 && x < this.#cy.width() && y < this.#cy.height();
  }

  #fitNow() {
    const cy = this.#cy;
    const { x1, y1, w, h } = cy.nodes().boundingBox({ includeLabels: false });
    const zoom = Math.min(CLOSEST_FIT, (cy.width() - 2 * MARGIN) / w, (cy.height() - 2 * MARGIN) / h);
    cy.viewport({ zoom, pan: { x: cy.width() / 2 - zoom * (x1 + w / 2), y: cy.height() / 2 - zoom * (y1 + h / 2) } });
  }
}
