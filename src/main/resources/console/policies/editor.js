// Edits one policy: check, save, activate, delete.
import { call, policyPath, withQuery } from '../api.js';
import { confirmed } from '../confirm.js';
import { attempt, button, fill, h, notice, redraw } from '../dom.js';
import { policyName } from '../format.js';
import { drawTrouble, healthBadge, healthOf, troubleOf } from '../health.js';
import { status } from '../status.js';
import { drafts } from './drafts.js';
import { JsonEditor } from './json-editor.js';
import { policyText } from './policy-text.js';
import { trialPanel } from './trial.js';
import { drawVersions } from './versions.js';

export class PolicyEditor {
  element;
  /** Null until the policy is saved. */
  #id;
  #draftKey;
  #name;
  #json = new JsonEditor('Policy JSON', () => this.#edited());
  #title = h('div', { class: 'row grow' });
  #unsaved = h(
    'span',
    { class: 'muted', hidden: true },
    'Unsaved changes ',
    button('Discard', () => this.#discard(), { class: 'quiet' }),
  );
  #toggle = button('', () => this.#act(() => (this.#isActive() ? this.#deactivate() : this.#activate())));
  #delete = button('Delete', () => this.#act(() => this.#remove()), { class: 'danger' });
  #cause = h('div');
  #outlet = h('div', { class: 'outlet' });
  #trial = trialPanel((message) => this.#tryMessage(message));
  #versions = h('section', { class: 'panel padded stack', 'aria-label': 'Versions' });

  /** A policy that is not saved has only a suggested name as its id. */
  constructor({ id, policy, saved }, signal) {
    this.#id = saved ? id : null;
    this.#draftKey = saved ? id : `new ${id}`;
    this.#name = h('input', { value: id, placeholder: 'Name', 'aria-label': 'Name', maxlength: 201 });
    const save = () => this.#act(() => this.#save());
    this.element = h(
      'div',
      { class: 'editor', onkeydown: (event) => isSaveKey(event) && (event.preventDefault(), save()) },
      h(
        'div',
        { class: 'heading' },
        this.#title,
        this.#unsaved,
        button('Check', () => this.#act(() => this.#try().then(() => 'Fuze finds no fault in this policy.'))),
        button('Save', save, { class: 'primary', title: 'Ctrl+S' }),
        this.#toggle,
        this.#delete,
      ),
      h('div', { class: 'text' }, this.#cause, this.#json.element, this.#outlet),
      h('div', { class: 'stack side' }, this.#trial, this.#versions),
    );
    this.#show(policy, drafts.get(this.#draftKey));
    status.watch(() => this.#drawState(), signal);
  }

  #show(policy, draft) {
    this.#json.baseline = policyText(policy);
    this.#json.text = draft ?? this.#json.baseline;
    fill(
      this.#versions,
      drawVersions(this.#id ? policy : null, (version) => this.#goBackTo(version)),
    );
  }

  #edited() {
    const changed = this.#json.text !== this.#json.baseline;
    drafts[changed ? 'set' : 'delete'](this.#draftKey, this.#json.text);
    this.#unsaved.hidden = !changed;
    this.#trial.hidden = !/"(forwardingRules|workers)"/.test(this.#json.text);
    // Faults stay in sight while they are mended, but good news is out of date.
    this.#outlet.querySelector('.good')?.remove();
    this.#drawState();
  }

  #outline() {
    return status.policies?.find(({ policy }) => policy === this.#id);
  }

  #isActive() {
    return this.#outline()?.status === 'ACTIVE';
  }

  #needsSaving() {
    return !this.#id || drafts.has(this.#draftKey);
  }

  #drawState() {
    const outline = this.#outline();
    const report = status.reports.get(this.#id);
    const health = outline && healthOf(outline, report);
    redraw(this.#title, { id: this.#id, health }, ({ id }) => [
      h('h1', { class: 'clipped' }, id ? policyName(id) : 'New policy'),
      id ? health && healthBadge(health) : this.#name,
    ]);
    redraw(this.#cause, troubleOf(health, report), drawTrouble);
    const activate = this.#needsSaving() ? 'Save and activate' : 'Activate';
    this.#toggle.textContent = this.#isActive() ? 'Deactivate' : activate;
    this.#delete.hidden = !this.#id;
  }

  #act(work) {
    return attempt(this.#outlet, () => work().catch((error) => this.#showProblems(error)));
  }

  #showProblems(error) {
    if (!error.problems?.length) {
      throw error;
    }
    return this.#json.showProblems(error.problems);
  }

  #targetId() {
    const name = this.#name.value.trim();
    return this.#id ?? (name.includes('/') ? name : `default/${name}`);
  }

  async #try(message) {
    const body = { policy: this.#json.text, message };
    const { results } = await call('POST', policyPath('tryPolicy', this.#id ?? 'default/draft'), { body });
    this.#json.showProblems([]);
    return results;
  }

  /** Faults of the policy are shown at their fields, and give null. */
  async #tryMessage(message) {
    try {
      fill(this.#outlet);
      return await this.#try(message);
    } catch (error) {
      fill(this.#outlet, this.#showProblems(error));
      return null;
    }
  }

  async #save() {
    const id = this.#targetId();
    if (!this.#id) {
      await this.#requireNewName(id);
    }
    const sent = this.#json.text;
    const { policy } = await call('POST', policyPath('savePolicy', id), { body: sent });
    drafts.delete(this.#draftKey);
    this.#id = this.#draftKey = id;
    this.#show(policy, this.#json.text === sent ? null : this.#json.text);
    if (this.element.isConnected) {
      history.replaceState(null, '', withQuery('#/policies', { policy: id }));
    }
    await status.refresh();
    return this.#isActive() ? 'Saved. The new version is running.' : 'Saved. The policy is not active.';
  }

  async #requireNewName(id) {
    await status.refresh();
    const taken = status.policies.some(({ policy }) => policy === id);
    if (taken || !/^[^/]+\/[^/]+$/.test(id)) {
      this.#name.select();
      throw new Error(
        taken
          ? `There is a policy named ${policyName(id)} already. Choose another name.`
          : 'Give the policy a name, or a cluster/name.',
      );
    }
  }

  async #activate() {
    if (this.#needsSaving()) {
      await this.#save();
    }
    await this.#change('POST', 'activatePolicy');
    return this.#isActive() ? 'Activated.' : null;
  }

  async #deactivate() {
    await this.#change('POST', 'deactivatePolicy');
    return 'Deactivated.';
  }

  async #remove() {
    const consequence = 'Its versions go with it. Messages that still wait in the store go to quarantine.';
    if (await confirmed(`Delete ${policyName(this.#id)}?`, consequence, 'Delete')) {
      await this.#change('DELETE', 'deletePolicy');
      drafts.delete(this.#draftKey);
      location.hash = '#/policies';
    }
  }

  async #change(method, operation) {
    await call(method, policyPath(operation, this.#id));
    await status.refresh();
  }

  #discard() {
    this.#json.text = this.#json.baseline;
    this.#json.focus();
    fill(this.#outlet);
  }

  #goBackTo({ policy, when }) {
    this.#act(async () => {
      const consequence = 'The earlier version takes their place in the editor.';
      if (!drafts.has(this.#draftKey) || (await confirmed('Discard your unsaved changes?', consequence, 'Discard'))) {
        this.#json.text = policyText(policy);
        return notice('warn', `This is the version of ${when}, with its differences marked. Save to go back to it.`);
      }
    });
  }
}

const isSaveKey = (event) => event.key === 's' && (event.ctrlKey || event.metaKey);
