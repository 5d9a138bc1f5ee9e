import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { count, duration, moment } from '../ui/format.js';
import { Actions } from './actions.js';
import { Situation, useListing } from './listing.js';
import { Action, facts, note, Panel, row, rows } from './parts.js';

const LISTED = 50;

const STATES = {
  undelivered: { title: 'Undelivered', order: 'newest', empty: 'No reply has been given up on.' },
  waiting: { title: 'On their way', order: 'oldest', empty: 'No reply waits to be sent.' },
};

const RETRY = {
  label: 'Retry',
  method: 'outbox.retry',
  done: 'will be sent again',
  effect: 'Each goes on from the part at which it stopped.',
};
const DISCARD = {
  label: 'Discard',
  method: 'outbox.discard',
  done: 'will not be sent',
  effect: 'What is discarded is never sent, and stays in its session’s history.',
};

const replies = (number) => count(number, 'reply', 'replies');

export function Replies() {
  return h('div', { class: 'columns even' }, Object.keys(STATES).map((state) => h(ReplyList, { state })));
}

function ReplyList({ state }) {
  const { status, now } = useContext(Situation);
  const { ask } = useContext(Actions);
  const listing = useListing('outbox.list', { state, limit: LISTED });
  const { title, order, empty } = STATES[state];
  const total = listing.answer?.counts[state] ?? 0;
  const verbs = state === 'undelivered' ? [RETRY, DISCARD] : [DISCARD];

  const replyRow = (reply) =>
    row(
      { name: reply.text, end: verbs.map((verb) => forOne(verb, reply, state)) },
      facts(
        `To ${reply.chat} on ${reply.channel}`,
        state === 'waiting' ? `for ${duration(now - reply.createdAt)}` : moment(reply.createdAt),
        reply.chunksSent > 0 && `${count(reply.chunksSent, 'part')} sent`,
      ),
      h('p', { class: `detail ${state === 'waiting' ? 'clipped' : 'problem'}`, title: why(reply, status) }, why(reply, status)),
    );
  const aside = total > 0 && [
    total > LISTED && note(`The ${LISTED} ${order}`),
    verbs.map((verb) => h(Action, { label: `${verb.label} all…`, subject: title, work: (call) => forAll(verb, state, call, ask) })),
  ];
  return h(
    Panel,
    { id: `replies-${state}`, title: listing.answer ? `${title}: ${total.toLocaleString()}` : title, aside, listing },
    rows({ items: listing.answer?.replies, keyOf: ({ id }) => id, row: replyRow, empty }),
  );
}

function why({ channel, problem, undelivered }, { channels }) {
  if (undelivered) return problem;
  const { health = 'not running', detail } = channels.find(({ id }) => id === channel) ?? {};
  if (health === 'healthy' || health === 'degraded') return problem ? `Will be tried again: ${problem}` : 'Waits for its turn';
  return facts(`Waits for ${channel} (${health})`, detail);
}

function forOne(verb, { id, text, chat, channel }, seenState) {
  const work = async (call) => {
    const answer = await call(verb.method, { id, seenState });
    return answer.count > 0
      ? `The reply ${verb.done}.`
      : 'Nothing was done: that reply has since been sent, retried, given up on or discarded.';
  };
  if (verb === RETRY) return h(Action, { label: verb.label, subject: text, work });
  const question = {
    title: 'Discard this reply?',
    lines: [`To ${chat} on ${channel}: ${text}`, verb.effect],
    choices: [{ label: 'Discard', work }],
  };
  return h(Action, { label: 'Discard…', subject: text, question });
}

/** Counts each channel's replies first. The action then covers those that were counted, and none that came later. */
async function forAll(verb, state, call, ask) {
  const { channels } = await call('outbox.count', { state });
  if (channels.length === 0) return 'There are no such replies any more.';
  const choice = ({ channel, count: seenCount, newestAt: seenNewestAt }) => ({
    label: `${verb.label} ${replies(seenCount)} on ${channel}`,
    work: async () => {
      const answer = await call(verb.method, { all: true, channel, seenState: state, seenCount, seenNewestAt });
      return `${replies(answer.count)} ${verb.done}.`;
    },
  });
  const which = state === 'waiting' ? 'that are on their way' : 'that were given up on';
  ask({ title: `${verb.label} the replies ${which}?`, lines: [verb.effect], choices: channels.map(choice) });
}
