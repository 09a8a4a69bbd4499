// What every view shares: the policies and how each is doing, asked for every two seconds while the tab is in sight.
import { call } from './api.js';

const PAUSE_MILLIS = 2000;
const PATIENCE_MILLIS = 15_000;
export const RATES_KEPT = 45;

class Status extends EventTarget {
  /** Null until the first answer. */
  policies = null;
  /** By policy, each with its `rates`: messages received a second, newest last. */
  reports = new Map();
  failure = null;
  #timer = null;
  #running = false;

  start() {
    if (!this.#running) {
      this.#running = true;
      this.#poll();
    }
  }

  stop() {
    this.#running = false;
    this.policies = this.failure = null;
    this.reports = new Map();
    this.#changed();
  }

  /** Calls the listener now, and after each change until the signal fires. */
  watch(listener, signal) {
    this.addEventListener('change', listener, { signal });
    listener();
  }

  /** For after a change. The reports follow later, since a server that is down makes them take seconds. */
  async refresh() {
    this.policies = (await ask('listPolicies')).policies;
    this.#changed();
  }

  async #poll() {
    if (!this.#running) {
      return;
    }
    if (!document.hidden || !this.policies) {
      try {
        await this.refresh();
        const { policies } = await ask('forwardingStatus');
        this.reports = new Map(policies.map((report) => [report.policy, this.#withRates(report)]));
        this.failure = null;
      } catch (error) {
        this.failure = this.#running ? error : null;
      }
      this.#changed();
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), PAUSE_MILLIS);
  }

  #withRates(report) {
    const at = performance.now();
    const last = this.reports.get(report.policy);
    if (!last) {
      return { ...report, at, rates: [] };
    }
    // Counts begin again when Fuze restarts.
    const received = Math.max(0, report.counts.received - last.counts.received);
    return { ...report, at, rates: [...last.rates, (received * 1000) / (at - last.at)].slice(-RATES_KEPT) };
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}

const ask = (path) => call('GET', path, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });

export const status = new Status();
