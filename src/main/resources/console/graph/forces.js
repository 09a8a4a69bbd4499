// Lays the graph out by springs and repulsion. Cytoscape's own layouts start afresh each time, and nodes would jump.
const EDGE_LENGTH = 60;
const REPULSION = 110;
/** The height of a node with its label. */
const HEIGHT = 31;
const GRAVITY = 0.045;
const COOLING = 0.975;
const COLD = 0.02;
const FRAME_MILLIS = 40;
const STEPS_A_FRAME = 3;
const wantsNoMotion = matchMedia('(prefers-reduced-motion: reduce)');

export class Forces {
  #cy;
  #onMove;
  #heat = 0;
  #running = false;

  constructor(cy, onMove) {
    this.#cy = cy;
    this.#onMove = onMove;
  }

  /** Puts new nodes near their neighbours. The more of the graph is new, the more it may move. */
  place(fresh) {
    const all = this.#cy.nodes();
    const unplaced = new Set(fresh.map((node) => node.id()));
    for (const node of fresh) {
      const anchors = node.neighborhood('node').filter((other) => !unplaced.has(other.id()));
      const mean = (axis) => anchors.reduce((sum, other) => sum + other.position(axis) / anchors.length, 0);
      const distance = anchors.length ? EDGE_LENGTH / 2 : 25 * Math.sqrt(all.length);
      const angle = Math.random() * 2 * Math.PI;
      node.position({ x: mean('x') + distance * Math.cos(angle), y: mean('y') + distance * Math.sin(angle) });
      unplaced.delete(node.id());
    }
    this.#heat = Math.min(1, Math.max(this.#heat + fresh.length / (all.length || 1), 0.2));
  }

  start() {
    if (!this.#running) {
      this.#running = true;
      requestAnimationFrame(() => this.#frame());
    }
  }

  #frame() {
    const cy = this.#cy;
    this.#running = this.#heat > COLD && !cy.destroyed();
    if (!this.#running) {
      return;
    }
    const bodies = new Map(cy.nodes().map((node) => [node.id(), bodyOf(node)]));
    const springs = cy.edges().map((edge) => [bodies.get(edge.data('source')), bodies.get(edge.data('target'))]);
    for (let i = 0; this.#heat > COLD && (i < STEPS_A_FRAME || wantsNoMotion.matches); i++) {
      step([...bodies.values()], springs, this.#heat, cy.width() / cy.height());
      this.#heat *= COOLING;
    }
    cy.nodes(':free').positions((node) => bodies.get(node.id()));
    this.#onMove();
    setTimeout(() => requestAnimationFrame(() => this.#frame()), wantsNoMotion.matches ? 1000 : FRAME_MILLIS);
  }
}

function bodyOf(node) {
  const { x, y } = node.position();
  return { x, y, degree: node.degree(), width: Math.max(HEIGHT, 7.5 * node.data('label').length) };
}

/** Gravity is weaker across than down, so that the graph takes the shape of a wide canvas. */
function step(bodies, springs, heat, aspect) {
  // A small graph has its edges named, and room to spare.
  const scale = Math.max(1, Math.min(2, 30 / bodies.length));
  for (const [a, b] of springs) {
    const distance = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const pull = (heat * (distance - scale * EDGE_LENGTH)) / distance / Math.min(a.degree, b.degree);
    const share = b.degree / (a.degree + b.degree);
    move(a, b, pull * share, pull * (1 - share));
  }
  bodies.forEach((a, i) => {
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j];
      const dx = b.x - a.x;
      const dy = b.y - a.y;
      // Below 1 the two overlap, and are parted however cold it is.
      const clearance = Math.sqrt(((2 * dx) / (a.width + b.width)) ** 2 + (dy / HEIGHT) ** 2);
      const parting = clearance < 1 ? (1 / Math.max(0.2, clearance) - 1) / 3 : 0;
      const push = (heat * REPULSION * scale ** 2) / Math.max(100, dx * dx + dy * dy) + parting;
      move(a, b, -push, -push);
    }
    a.x -= (a.x * heat * GRAVITY) / aspect ** 2;
    a.y -= a.y * heat * GRAVITY;
  });
}

/** Moves each body towards the other, by its fraction of the distance. */
function move(a, b, fractionOfA, fractionOfB) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  a.x += dx * fractionOfA;
  a.y += dy * fractionOfA;
  b.x -= dx * fractionOfB;
  b.y -= dy * fractionOfB;
}
