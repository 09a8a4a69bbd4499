// A list that is one stop for the Tab key, and that the arrow keys walk.
import { h } from './dom.js';

/** Its children are buttons or links. */
export function choiceList(label) {
  const list = h('div', { class: 'choices', role: 'group', 'aria-label': label });
  list.addEventListener('keydown', (event) => {
    const next = {
      ArrowDown: event.target.nextElementSibling,
      ArrowUp: event.target.previousElementSibling,
      Home: list.firstElementChild,
      End: list.lastElementChild,
    }[event.key];
    if (next) {
      event.preventDefault();
      next.focus();
    }
  });
  return list;
}

/** Marks the chosen child, if there is one. Call it whenever the children change. */
export function markChosen(list, chosen) {
  for (const child of list.children) {
    child.ariaCurrent = child === chosen ? 'true' : null;
    child.tabIndex = child === (chosen ?? list.firstElementChild) ? 0 : -1;
  }
}
