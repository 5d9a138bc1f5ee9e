import { h } from 'preact';
import { badge } from '../ui/badge.js';
import { count, duration, moment, timeOfDay } from '../ui/format.js';
import { useListing } from './listing.js';
import { empty, facts, note, Panel, person, row, rows, SessionLink } from './parts.js';
import { linkToTab } from './place.js';

/** Reads "12", "#12" and "message 12" as a number, and "telegram:7" or "telegram 7" as a sender. Null for anything else. */
function parse(typed) {
  const [, number] = /^(?:message\s*)?#?-?(\d{1,15})\.?$/i.exec(typed) ?? [];
  const [, channel, senderId] = /^([^\s:]+)[\s:]+(.+)$/.exec(typed) ?? [];
  return number ? { number: Number(number) } : channel ? { channel: channel.toLowerCase(), senderId } : null;
}

/** Why a message went as it did; or a sender's last messages, with those that were never admitted. */
export function Trace({ item }) {
  const params = parse(item?.trim() ?? '');
  const onSubmit = (event) => {
    event.preventDefault();
    location.hash = linkToTab('trace', event.target.elements.subject.value);
  };
  const form = h(
    'form',
    { class: 'pager', onSubmit },
    h('input', {
      key: item,
      name: 'subject',
      'aria-label': 'Message or sender',
      placeholder: '12, or telegram:4711',
      defaultValue: item ?? '',
      required: true,
    }),
    h('button', { class: 'small' }, 'Look up'),
  );
  return h(
    Panel,
    { id: 'trace', title: 'Trace', aside: form },
    params
      ? h(Found, { key: item, params })
      : empty('Give the number of a message, or a channel and a sender’s id, to see what became of it and why.'),
  );
}

function Found({ params }) {
  const { answer, problem } = useListing('trace', params);
  if (problem || !answer) return empty(problem ?? 'Loading…');
  const { messages, turnedAway } = answer;
  const nothing = params.channel ? 'Nothing is known of that sender.' : 'No message has that number. It may have been deleted.';
  return [
    rows({ items: turnedAway, keyOf: ({ chat, cause }) => `${chat}:${cause}`, row: turnedAwayRow, class: 'passing' }),
    rows({ items: messages, keyOf: ({ number }) => number, row: traceRow, class: 'passing', empty: turnedAway.length === 0 && nothing }),
  ];
}

function turnedAwayRow({ chat, reason, count: times, lastAt }) {
  return row({ name: `${count(times, 'message')} turned away in ${chat}`, end: note(moment(lastAt)) }, reason);
}

function traceRow({ number, sessionKey, channel, senderId, sender, text, state, verdict, steps }) {
  const step = ({ at, kind, text: words }, index) => {
    const gap = index > 0 ? at - steps[index - 1].at : 0;
    return h(
      'li',
      { 'data-kind': kind },
      h('time', { class: 'note' }, timeOfDay(at)),
      h('span', null, words, gap >= 1000 && [' ', note(`${duration(gap)} later`)]),
    );
  };
  return row(
    { name: text || `Message ${number}`, end: badge(state) },
    h(
      'p',
      { class: 'detail' },
      `${facts(`Message ${number}`, steps.length > 0 && moment(steps[0].at))} · `,
      person({ name: sender, id: senderId, channel }),
      ' in ',
      h(SessionLink, { sessionKey }),
    ),
    h('p', { class: 'verdict' }, verdict),
    h('ol', { class: 'steps' }, steps.map(step)),
  );
}
