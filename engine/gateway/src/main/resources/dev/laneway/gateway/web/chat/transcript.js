import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { moment } from '../ui/format.js';
import { SentFile } from './files.js';
import { markdown } from './markdown.js';
import { message } from './message.js';
import { MODES } from './modes.js';
import { Question } from './question.js';
import { partsOf } from './session-keys.js';

/** The rows of a conversation, under the way to older ones. */
export function Transcript({ connection, conversation, actions }) {
  const { key: sessionKey, rows, isLoaded, problem, hasOlder, isLoadingOlder } = conversation;
  if (isLoaded && rows.length === 0 && !hasOlder) return welcome();
  const onClick = () => conversation.loadOlder();
  // An open question stands for its run, which does nothing until it has the answer.
  const asking = rows.filter((row) => row.question).map(({ runId }) => runId);
  const shown = rows.filter((row) => !(row.kind === 'live' && row.text === '' && asking.includes(row.runId)));
  return [
    !isLoaded && h('p', { class: 'placeholder', role: 'status' }, problem ?? 'Loading…'),
    hasOlder &&
      h('button', { id: 'earlier', type: 'button', class: 'quiet small', onClick }, isLoadingOlder ? 'Loading…' : 'Show earlier messages'),
    shown.map((row) => h(Row, { key: row.key, row, connection, sessionKey, actions })),
  ];
}

/** While one reply streams, the other rows are neither parsed nor compared again. */
function Row(props) {
  return useMemo(() => describe(props), [props.row, props.row.state === 'sending' && props.connection.isOnline]);
}

function describe({ row, connection, sessionKey, actions }) {
  if (row.state === 'sending' && !connection.isOnline) return message({ ...row, label: 'sends when connected' }, actions);
  if (row.kind === 'message') return message(row, actions);
  if (row.question) return h(Question, { row, answer: actions.answer });
  if (row.kind === 'file') return h('article', { class: 'message said' }, h(SentFile, { connection, sessionKey, file: row.file }));
  const body = row.text !== '' && h('div', { class: 'markdown', dir: 'auto' }, markdown(row.text));
  if (['command', 'notice', 'question'].includes(row.kind)) return h('article', { class: 'message system' }, body);
  const { agent } = partsOf(sessionKey);
  const isLive = row.kind === 'live';
  return h(
    'article',
    { class: 'message said', 'aria-busy': isLive || undefined },
    h(
      'header',
      null,
      h('strong', null, agent === 'main' ? 'Agent' : agent),
      row.at > 0 && h('time', null, moment(row.at)),
      row.kind === 'partial' && badge('unfinished'),
    ),
    body,
    isLive && h('footer', { class: 'working' }, h('span', { class: 'clipped' }, row.activity ?? 'working')),
  );
}

function welcome() {
  const card = ({ label, effect }) => h('div', { class: 'card' }, h('dt', null, label), h('dd', null, effect));
  return h(
    'div',
    { class: 'placeholder' },
    h('h3', null, 'No need to wait your turn'),
    h('p', null, 'Keep writing while the agent works. The mode decides what becomes of each message.'),
    h('dl', { class: 'modes' }, Object.values(MODES).map(card)),
  );
}
