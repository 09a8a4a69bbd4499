// Follows a stream's live feed. Of a stream that is too fast to watch, it takes a sample.
import { send } from '../api.js';
import { parseJson } from '../json.js';

export const RECORDS_A_SECOND = 10;
/** This many records in a burst are still all drawn. */
const BURST = 120;
const PAUSE_MILLIS = 1000;

/**
 * Runs until the signal fires. When the allowance is spent it hangs up, and a moment later joins at the newest record,
 * so neither Fuze nor the browser works for what nobody could see.
 */
export async function follow(stream, onRecords, onState, signal) {
  const allowance = new Allowance();
  let calm;
  const report = (...state) => signal.aborted || onState(...state);
  report('connecting');
  while (!signal.aborted) {
    try {
      const response = await send('GET', `/sse/${encodeURIComponent(stream)}`, { signal });
      calm = setTimeout(() => report('live'), calm ? 3 * PAUSE_MILLIS : 0);
      for await (const events of eventsOf(response)) {
        const taken = events.slice(0, allowance.take(events.length));
        onRecords(taken.map(parseJson));
        if (taken.length < events.length) {
          report('sampling');
          break;
        }
      }
    } catch (error) {
      report('failed', error instanceof TypeError ? 'The connection was lost.' : error.message.replace(/\.?$/, '.'));
    }
    clearTimeout(calm);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLIS));
  }
}

/** The data of the unnamed events, as they arrive. EventSource cannot send the token. */
async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (rest + chunk.value).split('\n\n');
      rest = events.pop();
      yield events
        .filter((event) => !event.startsWith('event:') && event.includes('\ndata: '))
        .map((event) => event.slice(event.indexOf('\ndata: ') + '\ndata: '.length));
    }
  } finally {
    await reader.cancel();
  }
}

class Allowance {
  #left = BURST;
  #at = performance.now();

  /** How many of those wanted may be drawn. */
  take(wanted) {
    const now = performance.now();
    this.#left = Math.min(BURST, this.#left + ((now - this.#at) * RECORDS_A_SECOND) / 1000);
    this.#at = now;
    const taken = Math.min(wanted, Math.floor(this.#left));
    this.#left -= taken;
    return taken;
  }
}
