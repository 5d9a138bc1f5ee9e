import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { duration, moment } from '../ui/format.js';
import { Situation, useListing } from './listing.js';
import { Action, columns, facts, note, Panel, person, row, rows, SessionLink } from './parts.js';

const PEOPLE_LISTED = 200;

export function Approvals() {
  const pairings = useListing('pairing.list');
  return columns(h(Questions), [h(Applicants, { listing: pairings }), h(Members, { listing: pairings })]);
}

function Questions() {
  const { status, now } = useContext(Situation);
  const listing = useListing('approvals.list');
  const items = listing.answer?.questions ?? [];
  const questionRow = ({ id, sessionKey, text, details, choices, forAdmin, expiresAt }) => {
    const button = (label, answer) =>
      h(Action, { label, subject: text, work: async (call) => (await call('approvals.answer', { id, answer })).reply });
    return row(
      {
        name: h(SessionLink, { sessionKey }),
        end: [forAdmin && badge('waiting', 'for an admin'), note(`${duration(expiresAt - now)} left`)],
      },
      h('p', { class: 'verdict' }, text),
      details && h('pre', { class: 'verbatim' }, details),
      h(
        'div',
        { class: 'answers' },
        choices ? choices.map((choice, index) => button(choice, String(index + 1))) : button('Approve', 'approve'),
        button('Deny', 'deny'),
      ),
    );
  };
  const aside = items.length >= 100 && note(`The oldest of ${status.requests.questions.toLocaleString()}`);
  return h(
    Panel,
    { id: 'open-questions', title: 'Open questions', aside, listing },
    rows({ items, keyOf: ({ id }) => id, row: questionRow, empty: 'No run waits for an answer.' }),
  );
}

function Applicants({ listing }) {
  const { now } = useContext(Situation);
  const applicantRow = ({ code, channel, senderId, senderName, expiresAt }) => {
    const button = (label, method, verdict, done) => {
      const work = async (call) => ((await call(method, { code }))[verdict] ? done : 'Nothing was done: that code is no longer valid.');
      return h(Action, { label, subject: `${senderName}, ${code}`, work });
    };
    return row(
      {
        name: person({ name: senderName, id: senderId, channel }),
        end: [
          button('Let in', 'pairing.approve', 'approved', `${senderName} is let in.`),
          button('Deny', 'pairing.deny', 'denied', `${senderName} stays out.`),
        ],
      },
      facts(channel, `code ${code}`, `${duration(expiresAt - now)} left`),
    );
  };
  return h(
    Panel,
    { id: 'applicants', title: 'Pairing requests', listing },
    rows({
      items: listing.answer?.pending.toSorted((a, b) => a.expiresAt - b.expiresAt),
      keyOf: ({ code }) => code,
      row: applicantRow,
      empty: 'Nobody asks to be let in.',
    }),
  );
}

function Members({ listing }) {
  const members = listing.answer?.members ?? [];
  const memberRow = ({ channel, senderId, senderName, approvedAt }) => {
    const work = async (call) =>
      (await call('pairing.revoke', { channel, senderId })).revoked
        ? `${senderName} is no longer let in by pairing.`
        : 'That approval was already gone.';
    const question = {
      title: `Revoke ${senderName}?`,
      lines: [
        `${senderId} on ${channel} loses the approval.`,
        'Unless the configuration lets them in, their messages and runs are cancelled.',
      ],
      choices: [{ label: 'Revoke', work }],
    };
    return row(
      { name: person({ name: senderName, id: senderId, channel }), end: h(Action, { label: 'Revoke…', subject: senderName, question }) },
      facts(channel, `since ${moment(approvedAt)}`),
    );
  };
  const aside = members.length > PEOPLE_LISTED && note(`The latest ${PEOPLE_LISTED} of ${members.length.toLocaleString()}`);
  return h(
    Panel,
    { id: 'members', title: 'Let in by pairing', aside, listing },
    rows({
      items: members.toSorted((a, b) => b.approvedAt - a.approvedAt).slice(0, PEOPLE_LISTED),
      keyOf: ({ channel, senderId }) => `${channel}:${senderId}`,
      row: memberRow,
      empty: 'Nobody has been paired.',
    }),
  );
}
