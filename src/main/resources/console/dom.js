// Builds elements. Text only ever becomes text nodes, and the security policy forbids markup from strings.

/** Attributes named onclick and so on are listeners. Children that are false, null or empty are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Puts these children in place, and leaves the keyboard's focus where it is. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  [...parent.children].filter((child) => !wanted.has(child)).forEach((child) => child.remove());
  const focused = document.activeElement;
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i]));
  if (focused !== document.activeElement && parent.contains(focused)) {
    focused.focus({ preventScroll: true });
  }
}

/** Draws only when the data differs from last time, so that a poll disturbs neither focus nor selected text. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (element.drawn !== key) {
    element.drawn = key;
    fill(element, draw(data));
  }
}

export function button(label, onclick, attributes = {}) {
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

/** Ctrl+Enter submits it from a text area too. */
export function form(attributes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  const onkeydown = (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.currentTarget.requestSubmit();
    }
  };
  return h('form', { ...attributes, onsubmit, onkeydown }, children);
}

export function field(label, control) {
  return h('label', { class: 'field' }, h('span', {}, label), control);
}

/** The tone is good, warn or bad. */
export function notice(tone, ...children) {
  return h('div', { class: `notice ${tone}`, role: tone === 'bad' ? 'alert' : 'status' }, children);
}

export function empty(title, ...children) {
  return h('div', { class: 'empty' }, h('h2', {}, title), children);
}

/** From pairs of name and value. A pair with no value is left out. */
export function facts(pairs) {
  const shown = pairs.filter(([, value]) => value);
  return h(
    'dl',
    { class: 'facts' },
    shown.map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
  );
}

/** Runs what a user asked for, one thing at a time. The outlet shows the words that it returns, or its error. */
export async function attempt(outlet, work) {
  if (outlet.ariaBusy) {
    return;
  }
  outlet.ariaBusy = 'true';
  try {
    const result = await work();
    fill(outlet, typeof result === 'string' ? notice('good', result) : result);
  } catch (error) {
    fill(outlet, notice('bad', error.message));
  } finally {
    outlet.ariaBusy = null;
  }
}
