import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { linkTo } from '../ui/address.js';
import { count, excerpt, moment, sessionName } from '../ui/format.js';
import { saveFile } from '../ui/save-file.js';
import { stateBadge } from '../ui/state.js';
import { Actions } from './actions.js';
import { Situation, useListing } from './listing.js';
import { Action, empty, facts, note, Panel, person, row, rows, taskName, traceLink } from './parts.js';
import { linkToTab } from './place.js';
import { Queues } from './queues.js';
import { sessionBadges } from './sessions.js';

const ENTRIES = 40;
/** A page of history may be large. */
const HISTORY_PAUSE_MS = 2000;

/** One session: what is open in it, its latest messages, and the means to export and erase it. */
export function Session({ sessionKey }) {
  const { ask } = useContext(Actions);
  const { tasks } = useContext(Situation);
  const listing = useListing('sessions.list', { key: sessionKey });
  const session = listing.answer?.sessions[0];
  const task = session?.task ?? tasks.get(sessionKey);
  const title = task ? taskName(task) : sessionName(sessionKey);
  const aside = session && [
    h('a', { class: 'plain', href: linkTo({ view: 'chat', session: sessionKey }) }, 'Open the chat'),
    h(Action, { label: 'Export', work: (call) => exportSession(call, sessionKey) }),
    h(Action, { label: 'Erase…', question: erasure(session, title, ask) }),
  ];
  const about = session
    ? h(
        'div',
        { class: 'empty line' },
        h('span', { class: 'name clipped' }, session.lastSender ? ['Last from ', person(session.lastSender)] : sessionKey),
        sessionBadges(session),
        note(facts(session.queueMode, session.updatedAt > 0 && moment(session.updatedAt))),
      )
    : empty('There is no such session.');
  return [
    h('a', { class: 'back', href: linkToTab('sessions') }, '← All sessions'),
    h(Panel, { id: 'one-session', title, aside, listing }, about),
    (session || !listing.answer) && [h(Queues, { sessionKey }), h(Latest, { sessionKey })],
  ];
}

function Latest({ sessionKey }) {
  const listing = useListing('chat.history', { sessionKey, limit: ENTRIES }, HISTORY_PAUSE_MS);
  const messageRow = ({ content, state, attachments }) =>
    row(
      { name: traceLink(state.number, excerpt(content) || count(attachments?.length ?? 0, 'attachment')), end: stateBadge(state) },
      facts(state.sender, moment(state.admittedAt)),
    );
  return h(
    Panel,
    { id: 'latest-messages', title: 'Latest messages', listing },
    rows({
      items: listing.answer?.messages.filter(({ kind }) => kind === 'message').reverse(),
      keyOf: ({ state }) => state.number,
      row: messageRow,
      class: 'passing',
      empty: 'This conversation has no message yet.',
    }),
  );
}

/** Saves the lines that `laneway sessions export` prints. Nothing is saved unless all of them were read. */
async function exportSession(call, key) {
  const pieces = [];
  let lines = 0;
  let cursor;
  do {
    const { items, nextCursor } = await call('sessions.export', { key, cursor });
    pieces.push(new Blob(items.map((item) => `${JSON.stringify(item)}\n`)));
    lines += items.length;
    cursor = nextCursor;
  } while (cursor);
  saveFile(`${sessionName(key).replace(/[^\p{L}\p{N}_-]+/gu, '-')}.jsonl`, pieces);
  return `Exported ${count(lines, 'message or reply', 'messages and replies')}.`;
}

function erasure({ key, lastSender }, title, ask) {
  const work = async (call) => {
    const { deleted, messages, replies, remaining, warnings } = await call('sessions.delete', { key, seenLast: lastSender?.number ?? 0 });
    if (!deleted) return 'That session was already gone.';
    const lines = [
      `${count(messages, 'message')} and ${count(replies, 'reply', 'replies')} were deleted.`,
      remaining.length > 0 && 'Messages that came meanwhile remain.',
      ...warnings,
    ];
    ask({ title: `Erased ${title}`, lines });
  };
  return {
    title: `Erase ${title}?`,
    lines: [
      'Its work is cancelled, and its messages, replies and files are deleted for good, with those of its subagents.',
      'The store is then written anew. With a large store, everybody’s messages wait meanwhile.',
    ],
    choices: [{ label: 'Erase for good', work }],
  };
}
