// What the live view's panels are made of.

import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { ActionButton } from '../ui/action-button.js';
import { excerpt, sessionName } from '../ui/format.js';
import { SteadyList } from '../ui/steady-list.js';
import { Actions } from './actions.js';
import { Situation } from './listing.js';
import { linkToTab } from './place.js';

const TASK_KINDS = { cron: 'Cron job', subagent: 'Subagent', nested: 'Nested run' };

/** A titled card. With a `listing`, it says while that loads or fails, and so never calls an unknown list empty. */
export function Panel({ id, title, aside, listing, children }) {
  const isLoading = listing && !listing.answer;
  return h(
    'section',
    { id, class: 'card panel', tabindex: -1, 'aria-labelledby': `${id}-title` },
    h('header', null, h('h2', { id: `${id}-title` }, title), aside),
    listing?.problem && h('p', { class: 'empty problem' }, `This could not be read: ${listing.problem}`),
    isLoading ? !listing.problem && empty('Loading…') : children,
  );
}

export function empty(text) {
  return h('p', { class: 'empty' }, text);
}

export function rows({ items = [], empty: text, class: more = '', ...list }) {
  return h(SteadyList, { ...list, items, class: `rows ${more}`, empty: text && empty(text) });
}

/** A row of a panel: a line with a name at its start and `end` at its end, and details below. */
export function row({ name, end }, ...details) {
  const line = h('div', { class: 'line' }, h('span', { class: 'name clipped' }, name), end);
  const below = (detail) => (typeof detail === 'string' ? detail && h('p', { class: 'detail' }, detail) : detail);
  return h('li', null, line, details.map(below));
}

export function columns(...panels) {
  return h('div', { class: 'columns' }, panels.map((inColumn) => h('div', { class: 'column' }, inColumn)));
}

export function note(text) {
  return h('span', { class: 'note' }, text);
}

export function facts(...parts) {
  return parts.filter(Boolean).join(' · ');
}

/** A name with the id that tells namesakes apart. The id comes first, so that no name can push it out of sight or pose as it. */
export function person({ name, id, channel }) {
  const hasOwnId = id !== name && channel !== 'webchat';
  return h('span', { class: 'person' }, hasOwnId && h('bdi', { class: 'id' }, id), hasOwnId && ' ', h('bdi', null, name));
}

export function taskName({ kind, name }) {
  return `${TASK_KINDS[kind]} ${excerpt(name, 60)}`;
}

/** Links to a session's page. A task's session goes by the task's name. */
export function SessionLink({ sessionKey, task, label }) {
  const known = useContext(Situation).tasks.get(sessionKey);
  const name = (task ?? known) ? taskName(task ?? known) : sessionName(sessionKey);
  return h('a', { href: linkToTab('sessions', sessionKey), title: sessionKey }, label ?? name);
}

export function traceLink(number, text) {
  // A summary is numbered after its first line, whose trace tells of it.
  return h('a', { href: linkToTab('trace', Math.abs(number)), title: `Trace message ${Math.abs(number)}` }, text);
}

/** A button for `work`, as `act` takes it; or for a `question`, as `ask` does. `subject` tells it from its like. */
export function Action({ label, subject, work, question }) {
  const { act, ask } = useContext(Actions);
  const name = subject && `${label}: ${excerpt(subject)}`;
  return h(ActionButton, { act: () => (question ? ask(question) : act(work)), 'aria-label': name }, label);
}

/** @param options the label of each value */
export function picker(label, options, value, pick) {
  return h(
    'select',
    { 'aria-label': label, value, onChange: ({ target }) => pick(target.value) },
    Object.entries(options).map(([id, text]) => h('option', { value: id }, text)),
  );
}
