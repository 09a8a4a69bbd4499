// A plain text area, over a copy of its text that has colours, line numbers, and marks for changes and problems.
import { button, fill, h, notice } from '../dom.js';
import { placeOf, TOKENS } from './json-places.js';

/** Drawing the copy at each key would be slow beyond this. */
const LONGEST_COLOURED = 100_000;

export class JsonEditor {
  element;
  /** Lines that this text lacks are marked as changed. */
  baseline = '';
  #input;
  #copy = h('div', { class: 'copy', 'aria-hidden': 'true' });
  #onEdit;

  constructor(label, onEdit) {
    this.#onEdit = onEdit;
    this.#input = h('textarea', { 'aria-label': label, spellcheck: 'false', oninput: () => this.#edited() });
    this.element = h('div', { class: 'panel json' }, h('div', { class: 'sheet' }, this.#copy, this.#input));
  }

  get text() {
    return this.#input.value;
  }

  set text(text) {
    this.#input.value = text;
    this.#edited();
  }

  focus() {
    this.#input.focus();
  }

  /** Marks each problem's line and goes to the first. Gives a list of them, in which each leads to its field. */
  showProblems(problems) {
    const lineOf = (problem) => this.text.slice(0, placeOf(this.text, problem)).split('\n').length - 1;
    this.#draw(Map.groupBy(problems, lineOf));
    if (problems.length === 0) {
      return null;
    }
    const goTo = (problem) => {
      const offset = placeOf(this.text, problem);
      this.#input.setSelectionRange(offset, offset);
      this.#input.focus({ preventScroll: true });
      this.#copy.children[lineOf(problem)]?.scrollIntoView({ block: 'center' });
    };
    goTo(problems[0]);
    return notice(
      'bad',
      problems.map((problem) =>
        h(
          'p',
          {},
          button(problem.field || 'The policy', () => goTo(problem), { class: 'link' }),
          `: ${problem.message}`,
        ),
      ),
    );
  }

  #edited() {
    this.#draw(new Map());
    this.#onEdit();
  }

  #draw(problemsByLine) {
    this.#input.ariaInvalid = problemsByLine.size > 0 ? 'true' : null;
    const plain = this.text.length > LONGEST_COLOURED;
    this.element.classList.toggle('plain', plain);
    const known = new Set(this.baseline.split('\n'));
    const drawLine = (line, number) => {
      const problems = problemsByLine.get(number);
      const mark = problems ? 'faulty' : !known.has(line) && 'changed';
      return h(
        'div',
        { class: mark },
        colour(line),
        problems && h('span', { class: 'problem' }, inShort(problems[0], line)),
      );
    };
    fill(this.#copy, !plain && this.text.split('\n').map(drawLine));
  }
}

/** Names the field unless the line does, as when it is missing. */
function inShort({ field, message }, line) {
  const name = field.split('.').at(-1);
  return !name || line.includes(`"${name}"`) ? message : `${name} ${message}`;
}

function colour(line) {
  const parts = [];
  let end = 0;
  for (const { 0: token, 1: string, 2: colon, index } of line.matchAll(TOKENS)) {
    const kind = string ? (colon ? 'key' : 'string') : /\w/.test(token) && 'literal';
    parts.push(line.slice(end, index), kind ? h('span', { class: kind }, token) : token);
    end = index + token.length;
  }
  return [parts, line.slice(end)];
}
