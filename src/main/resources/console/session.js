// The API token. It is kept for as long as the tab is open, and never stays in the address.
const KEY = 'fuze.token';

class Session extends EventTarget {
  /** Why the user was signed out, if not by choice. */
  refusal = '';

  get token() {
    return sessionStorage.getItem(KEY);
  }

  takeTokenFromAddress() {
    const token = new URLSearchParams(location.hash.slice(1)).get('token');
    if (token !== null) {
      history.replaceState(null, '', '#/overview');
      sessionStorage.setItem(KEY, token);
    }
  }

  begin(token) {
    sessionStorage.setItem(KEY, token);
    this.dispatchEvent(new Event('change'));
  }

  end(refusal = '') {
    this.refusal = refusal;
    sessionStorage.removeItem(KEY);
    this.dispatchEvent(new Event('change'));
  }
}

export const session = new Session();
