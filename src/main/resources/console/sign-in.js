// Asks for the token.
import { field, form, h, notice } from './dom.js';
import { session } from './session.js';

export function showSignIn(root) {
  const token = h('input', { type: 'password', required: true, pattern: '[ -~]+', autocomplete: 'off' });
  root.append(
    form(
      { class: 'panel padded stack sign-in' },
      () => session.begin(token.value.trim()),
      h('h1', {}, 'Sign in'),
      session.refusal && notice('bad', session.refusal),
      field('API token', token),
      h('button', { class: 'primary' }, 'Sign in'),
      h(
        'p',
        { class: 'muted' },
        'The token is the setting fuze.token, or else in the file named token in the data folder. ',
        'The link that ./fuze dev prints signs you in by itself.',
      ),
    ),
  );
  token.focus();
}
