// A list of entries that comes in pages, beside the chosen one's details. Quarantine and conflicts share it.
import { choiceList, markChosen } from '../choices.js';
import { arrange, attempt, button, fill, h } from '../dom.js';

export class EntryBrowser {
  /** Shows what came of the last action. */
  outlet = h('div', { class: 'outlet' });
  element;
  #kind;
  #list;
  #more = button('Load more', () => this.act(() => this.#load()), { hidden: true });
  #details = h('section', { class: 'panel padded stack details', 'aria-label': 'Details' });
  #split;
  #nothing = h('div');
  #rows = new Map();
  #next = null;

  /**
   * @param kind.page gives `{entries, next}` for a cursor, which is null at first
   * @param kind.drawRow draws an entry in the list
   * @param kind.drawDetails draws the chosen entry
   * @param kind.drawEmpty draws the lack of any
   */
  constructor(kind) {
    this.#kind = kind;
    this.#list = choiceList(kind.label);
    this.#split = h(
      'div',
      { class: 'split', hidden: true },
      h('div', { class: 'panel entries' }, this.#list, this.#more),
      this.#details,
    );
    this.element = h('div', { class: 'browser' }, this.outlet, this.#split, this.#nothing);
  }

  get isEmpty() {
    return this.#rows.size === 0;
  }

  act(work) {
    return attempt(this.outlet, work);
  }

  async reload() {
    await this.#load(true);
    this.#choose(this.#rows.keys().next().value);
  }

  /** Takes an entry off the list, and goes on to its neighbour. */
  async remove(entry) {
    const entries = [...this.#rows.keys()];
    const at = entries.indexOf(entry);
    const neighbour = entries[at + 1] ?? entries[at - 1];
    this.#rows.delete(entry);
    if (neighbour) {
      arrange(this.#list, [...this.#rows.values()]);
      this.#choose(neighbour);
      this.#rows.get(neighbour).focus();
    } else {
      await this.reload();
    }
  }

  async #load(anew = false) {
    const { entries, next } = await this.#kind.page(anew ? null : this.#next);
    if (anew) {
      this.#rows.clear();
    }
    for (const entry of entries) {
      this.#rows.set(
        entry,
        button(this.#kind.drawRow(entry), () => this.#choose(entry), { tabindex: -1 }),
      );
    }
    this.#next = next;
    this.#more.hidden = !next;
    arrange(this.#list, [...this.#rows.values()]);
  }

  #choose(entry) {
    markChosen(this.#list, this.#rows.get(entry));
    this.#split.hidden = !entry;
    fill(this.#details, entry && this.#kind.drawDetails(entry));
    fill(this.#nothing, !entry && this.#kind.drawEmpty());
  }
}
