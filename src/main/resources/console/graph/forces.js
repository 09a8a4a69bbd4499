// Lays the graph out by springs and repulsion. Cytoscape's own layouts start afresh each time, and nodes would jump.
const EDGE_LENGTH = 60;
const REPULSION = 110;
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
    const bodies = new Map(cy.nodes().map((node) => [node.id(), { ...node.position(), degree: node.degree() }]));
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

/** Gravity is weaker across than down, so that the graph takes the shape of a wide canvas. */
function step(bodies, springs, heat, aspect) {
  for (const [a, b] of springs) {
    const distance = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const pull = (heat * (distance - EDGE_LENGTH)) / distance / Math.min(a.degree, b.degree);
    const share = b.degree / (a.degree + b.degree);
    move(a, b, pull * share, pull * (1 - share));
  }
  bodies.forEach((a, i) => {
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j];
      const push = (heat * REPULSION) / Math.max(100, (b.x - a.x) ** 2 + (b.y - a.y) ** 2);
      move(a, b, -push, -push);
    }
    a.x -= (a.x * heat * GRAVITY) / aspect;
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
