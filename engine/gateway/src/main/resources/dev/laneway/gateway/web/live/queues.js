import { h } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { count, duration, excerpt, moment } from '../ui/format.js';
import { conditionBadge, stateBadge, wasSteered } from '../ui/state.js';
import { Situation, useListing } from './listing.js';
import { Action, facts, note, Panel, person, picker, rows, SessionLink, taskName, traceLink } from './parts.js';

const MESSAGES_OF_EACH = 5;
const MESSAGES_OF_ONE = 200;

const CAUSES = {
  run: () => 'the run to end',
  stopping_run: () => 'a stopped run to let go',
  quiet_window: () => 'a pause in the messages',
  lane: (lane) => `a slot in the lane ${lane}`,
  outage: (runtime) => `${runtime}, which is out of service`,
  missing_runtime: (runtime) => `${runtime}, which is not installed`,
};

/** The open messages of the sessions that have been busy longest, or of one session. */
export function Queues({ sessionKey }) {
  const { status } = useContext(Situation);
  const [limit, setLimit] = useState('20');
  const listing = useListing(
    'queue.list',
    sessionKey ? { sessionKey, messages: MESSAGES_OF_ONE } : { limit: Number(limit), messages: MESSAGES_OF_EACH },
  );
  const { answer: asked } = useListing('approvals.list', status.requests.questions > 0 ? {} : null);
  const sessions = listing.answer?.sessions ?? [];
  const aside = (listing.answer?.hasMore || sessions.length > 20) && [
    picker('Sessions shown', { 20: 'The first 20', 50: 'The first 50', 100: 'The first 100' }, limit, setLimit),
    note(`of ${count(status.load.busySessions, 'busy session')}`),
  ];

  // One flat list, in which each row says all about itself: a row that is held in place may stand apart from its session.
  const items = sessions.flatMap((session) => session.messages.map((message) => ({ session, message })));
  return h(
    Panel,
    { id: 'queues', title: 'Running and waiting', aside, listing },
    rows({
      key: listing.asked,
      items,
      keyOf: ({ message }) => message.number,
      row: (item) => h(MessageRow, { ...item, questions: asked?.questions ?? [] }),
      empty: 'Nothing is running or waiting.',
    }),
  );
}

function MessageRow({ session, message, questions, class: more = '' }) {
  const { now } = useContext(Situation);
  const { sessionKey, task, run, open, messages, diagnosis } = session;
  const text = message.text || count(message.attachments?.length ?? 0, 'attachment');
  const isLead = run?.number === message.number;
  const who = task ? taskName(task) : person({ name: message.sender, id: message.senderId, channel: message.channel });
  const state = wasSteered(message) ? badge('steered') : stateBadge(message);
  const unlisted = message === messages.at(-1) ? open - messages.length : 0;
  const doing = facts(whatItDoes(session, message, questions), unlisted > 0 && `${unlisted.toLocaleString()} more behind it`);
  return h(
    'li',
    { class: `open-message ${more}` },
    h('span', { class: 'who clipped' }, who),
    h('span', { class: 'where clipped' }, h(SessionLink, { sessionKey, label: task && `Task #${task.id}` })),
    h('span', { class: 'what clipped' }, traceLink(message.number, text)),
    h('span', { class: 'why clipped', title: doing }, doing),
    h('span', { class: 'state' }, isLead && diagnosis ? conditionBadge(diagnosis) : state),
    h('time', { class: 'since note', title: `Since ${moment(message.admittedAt)}` }, duration(now - message.admittedAt)),
    h('span', { class: 'act' }, cancelButton(message, text, isLead)),
  );
}

function whatItDoes({ sessionKey, run, waitsFor }, message, questions) {
  if (run && message.state === 'running') {
    if (message.number !== run.number) return 'Shares the run';
    if (questions.some((question) => question.sessionKey === sessionKey)) return 'Waits for the answer to a question';
    return facts(`Runs on ${run.runtime}`, run.activity);
  }
  if (message.awaitsStep) return 'Waits for the run’s next step';
  return waitsFor?.cause in CAUSES ? `Waits for ${CAUSES[waitsFor.cause](waitsFor.name)}` : 'Waits for its turn';
}

/** A run is stopped only after a question, since its button takes the place of Cancel just as somebody may press that. */
function cancelButton({ number, state, sender }, text, isLead) {
  const work = async (call) => {
    const { cancelled, reason } = await call('queue.cancel', { number, seenState: state });
    return cancelled ? `Cancelled “${excerpt(text, 40)}”.` : `Not cancelled: ${reason}.`;
  };
  if (state === 'waiting' || state === 'steering') return h(Action, { label: 'Cancel', subject: text, work });
  const question = {
    title: 'Stop this run?',
    lines: [`${sender}: ${text}`, 'The messages that joined it are cancelled with it. Those that wait go on waiting.'],
    choices: [{ label: 'Stop the run', work }],
  };
  return isLead && h(Action, { label: 'Stop…', subject: text, question });
}
