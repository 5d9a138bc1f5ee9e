// A message that somebody sent, as it is shown in the conversation and in the queue.

import { h } from 'preact';
import { ActionButton } from '../ui/action-button.js';
import { badge } from '../ui/badge.js';
import { excerpt, moment } from '../ui/format.js';
import { modeOf, wasSteered } from '../ui/state.js';
import { SteadyList } from '../ui/steady-list.js';
import { FileChip } from './files.js';
import { MODES } from './modes.js';

const UNANSWERED = ['cancelled', 'dropped', 'rejected', 'superseded', 'unsent'];

export function message(row, actions) {
  const isEngines = row.role === 'engine';
  const look = UNANSWERED.includes(row.state) ? 'unanswered' : wasSteered(row) ? 'steered' : '';
  const isRefused = row.state === 'unsent';
  const buttons = [
    // A Cancel that stayed in its place when the run began would turn a late click into a Stop.
    row.canCancel && row.state !== 'running' && cancelButton(row, actions),
    row.canRetry && h(ActionButton, { act: () => actions.retry(row) }, 'Retry'),
    row.canEdit && h(ActionButton, { act: () => actions.edit(row) }, 'Edit'),
  ];
  return h(
    'article',
    { class: `message ${isEngines ? 'system' : `asked ${row.isOwn ? 'own' : 'theirs'}`} ${look}` },
    row.attachments?.length > 0 && h('ul', { class: 'files' }, row.attachments.map((file) => h(FileChip, { file }))),
    row.text && h('p', { class: isEngines ? 'verbatim' : 'bubble', dir: 'auto' }, row.text, row.excerpt && '…'),
    h(
      'footer',
      null,
      sender(row),
      row.at > 0 && h('time', null, moment(row.at)),
      wasSteered(row) && row.label !== 'steered' && badge('steered'),
      labelBadge(row),
      buttons.some(Boolean) && h('span', { class: 'actions' }, buttons),
    ),
    row.note && h('p', { class: isRefused ? 'why problem' : 'why', role: isRefused ? 'alert' : undefined }, row.note),
  );
}

/**
 * The messages that wait.
 *
 * @param latest gives the present form of a row that has left the queue but keeps its place under the pointer
 */
export function Queue({ rows, latest, actions }) {
  const line = (queued) => {
    const row = latest(queued);
    return h(
      'li',
      null,
      h('bdi', { class: 'summary clipped', title: excerpt(row.text, 600) }, summary(row)),
      labelBadge(row),
      h('span', { class: 'about clipped', title: row.note }, sender(row), ' · ', row.note ?? MODES[modeOf(row)]?.label),
      cancelButton(row, actions),
    );
  };
  return h(
    'section',
    { id: 'queue', 'aria-label': 'Waiting messages' },
    h('h3', null, 'Up next'),
    h(SteadyList, { tag: 'ol', items: rows, keyOf: ({ key }) => key, row: line, growsUp: true }),
  );
}

function sender({ sender: name, channel, role, isOwn, fromAdmin }) {
  if (role === 'engine') return h('span', { class: 'sender' }, 'Laneway');
  // A person on a channel picks their own name, so it never stands alone there.
  const place = channel && channel !== 'webchat' ? ` on ${channel}` : '';
  const adminMark = fromAdmin && name !== 'admin' ? ' (admin)' : '';
  return h('span', { class: 'sender' }, h('bdi', null, isOwn ? 'You' : name), !isOwn && place + adminMark);
}

function labelBadge({ state, label, isCancelling }) {
  if (isCancelling) return badge('sending', 'cancelling');
  // A message can have its answer while its run goes on with a steer.
  return state === 'unsent' || label === 'answered' ? badge(label) : badge(state, label);
}

function summary({ text, attachments }) {
  return excerpt(text || (attachments ?? []).map((file) => file.fileName).join(', '), 120);
}

function cancelButton(row, actions) {
  const disabled = !row.canCancel || row.isCancelling || row.state === 'running';
  const act = () => actions.cancel(row);
  return h(ActionButton, { class: 'quiet small', 'aria-label': `Cancel: ${summary(row)}`, disabled, act }, 'Cancel');
}
