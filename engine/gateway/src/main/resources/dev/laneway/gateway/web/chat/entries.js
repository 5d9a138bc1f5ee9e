import { badge } from '../ui/badge.js';
import { h } from '../ui/dom.js';
import { excerpt, moment } from '../ui/format.js';
import { isDeferred, modeOf, stateBadge, wasSteered } from '../ui/state.js';
import { fileChip } from './attachments.js';
import { markdown } from './markdown.js';
import { MODES } from './modes.js';

const UNANSWERED = ['cancelled', 'dropped', 'rejected', 'superseded'];
const views = new WeakMap();

/** An entry of the transcript. While one reply streams, the others are neither parsed nor compared again. */
export function entryView(entry, actions) {
  if (!views.has(entry)) views.set(entry, ({ message, file: sentFile }[entry.kind] ?? reply)(entry, actions));
  return views.get(entry);
}

function message(entry, actions) {
  const isUnanswered = UNANSWERED.includes(entry.state);
  const look = entry.role === 'engine' ? 'system' : 'asked';
  const mood = isUnanswered ? 'unanswered' : wasSteered(entry) ? 'steered' : '';
  const isFromElsewhere = entry.role === 'user' && entry.channel && entry.channel !== 'webchat';
  return h(
    'article',
    { key: entry.key, class: `message ${look} ${mood}` },
    content(entry.text, entry.attachments, look === 'asked' ? 'bubble' : 'verbatim'),
    h(
      'footer',
      null,
      (isUnanswered || entry.state === 'failed' || entry.via === 'fallback' || isDeferred(entry)) && h('span', null, entry.reason),
      isFromElsewhere && h('span', null, `${entry.sender} on ${entry.channel}`),
      h('time', null, moment(entry.admittedAt)),
      wasSteered(entry) && badge('steered'),
      stateBadge(entry),
      entry.state === 'waiting' && cancelButton(entry, actions),
    ),
  );
}

function content(text, attachments, look) {
  return [
    attachments?.length > 0 && h('ul', { class: 'files' }, attachments.map((file) => fileChip(file))),
    text && h('p', { class: look }, text),
  ];
}

function sentFile({ key, file }, actions) {
  const onclick = () => actions.save(file);
  return h(
    'article',
    { key, class: 'message said' },
    h('ul', { class: 'files' }, fileChip(file)),
    h('footer', null, h('button', { type: 'button', class: 'small', 'aria-label': `Save ${file.fileName}`, onclick }, 'Save')),
  );
}

function reply({ key, kind, text, at, activity }) {
  const body = h('div', { class: 'markdown' }, markdown(text));
  if (kind === 'command' || kind === 'notice') return h('article', { key, class: 'message system' }, body);
  return h(
    'article',
    { key, class: 'message said', 'aria-busy': kind === 'live' && 'true' },
    h('header', null, h('strong', null, 'Agent'), h('time', null, moment(at)), kind === 'partial' && badge('unfinished')),
    body,
    kind === 'live' && h('footer', { class: 'working' }, h('span', { class: 'clipped' }, activity ?? 'working')),
  );
}

export function unsentView(item, isOnline, actions) {
  const { idempotencyKey, message: text, attachments } = item.request;
  const button = (label, onclick) => h('button', { type: 'button', class: 'small', onclick }, label);
  const status = item.refusal
    ? [
        h('span', { class: 'problem', role: 'alert' }, item.refusal.message),
        badge('not_sent'),
        item.refusal.retryable && button('Retry', () => actions.retry(item)),
        button('Edit', () => actions.edit(item)),
      ]
    : badge('sending', item.isWithdrawn ? 'cancelling' : isOnline ? 'sending' : 'sends when connected');
  return h(
    'article',
    { key: `message:${idempotencyKey}`, class: 'message asked' },
    content(text, attachments, 'bubble'),
    h('footer', null, status),
  );
}

export function queueView(queue, actions) {
  const row = (entry) =>
    h(
      'li',
      { key: entry.key },
      stateBadge(entry),
      h('span', { class: 'clipped', title: excerpt(entry.text, 600) }, summary(entry)),
      h('span', { class: 'muted', title: entry.reason }, isDeferred(entry) ? 'agent unavailable' : MODES[modeOf(entry)].label),
      entry.state === 'waiting' && cancelButton(entry, actions),
    );
  return queue.length > 0 && [h('h3', null, 'Up next'), h('ol', null, queue.map(row))];
}

function summary({ text, attachments }) {
  return excerpt(text || (attachments ?? []).map((file) => file.fileName).join(', '), 120);
}

function cancelButton(entry, actions) {
  const label = `Cancel: ${summary(entry)}`;
  const onclick = () => actions.cancel(entry);
  return h('button', { type: 'button', class: 'quiet small', 'aria-label': label, onclick }, 'Cancel');
}

export function welcome() {
  const card = ({ label, effect }) => h('div', { class: 'card' }, h('dt', null, label), h('dd', null, effect));
  return h(
    'div',
    { class: 'placeholder' },
    h('h3', null, 'No need to wait your turn'),
    h('p', null, 'Keep writing while the agent works. The mode decides what becomes of each message.'),
    h('dl', { class: 'modes' }, Object.values(MODES).map(card)),
  );
}
