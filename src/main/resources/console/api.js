// Calls the REST API. Paths are below /1.0/fuze unless they start with a slash.
import { parseJson } from './json.js';
import { session } from './session.js';

/** `problems` names each faulty field of a refused document. */
export class ApiError extends Error {
  constructor(message, problems = []) {
    super(message);
    this.problems = problems;
  }
}

/** Gives the response if it is a success. A body that is a string is sent as it is. */
export async function send(method, path, { body, signal, headers } = {}) {
  const { token } = session;
  // Relative, so that a proxy may serve Fuze below a path.
  const response = await fetch(path.startsWith('/') ? `.${path}` : `1.0/fuze/${path}`, {
    method,
    signal,
    headers: { ...headers, Authorization: `Bearer ${token}` },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new ApiError('Fuze does not answer.');
  });
  if (response.ok) {
    return response;
  }
  if (response.status === 401 && token === session.token) {
    session.end('Fuze did not accept that token.');
  }
  const answer = await response.json().catch(() => ({}));
  throw new ApiError(answer.error ?? `Fuze answered with status ${response.status}.`, answer.problems);
}

export async function call(method, path, options) {
  return parseJson(await (await send(method, path, options)).text());
}

/** The path of an operation on a policy, whose id is like default/orders. */
export function policyPath(operation, id) {
  const [cluster, name] = id.split('/').map(encodeURIComponent);
  return `${cluster}/${operation}/${name}`;
}

/** Leaves out the parameters that have no value. */
export function withQuery(path, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return query.size ? `${path}?${query}` : path;
}
