// Asks before something that cannot be undone.
import { button, h } from './dom.js';

export function confirmed(question, consequence, verb) {
  const dialog = h(
    'dialog',
    { class: 'panel padded', 'aria-label': question },
    h(
      'div',
      { class: 'stack' },
      h('h2', {}, question),
      h('p', { class: 'muted' }, consequence),
      h(
        'div',
        { class: 'row end' },
        button('Cancel', () => dialog.close()),
        button(verb, () => dialog.close('yes'), { class: 'danger' }),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    }),
  );
}
