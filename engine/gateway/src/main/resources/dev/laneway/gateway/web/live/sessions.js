import { h } from 'preact';
import { useState } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { moment } from '../ui/format.js';
import { conditionBadge } from '../ui/state.js';
import { useListing } from './listing.js';
import { note, Panel, person, rows, SessionLink } from './parts.js';

const PAGE = 25;
/** A search reads every session, so it is repeated less often than a plain page. */
const SEARCH_PAUSE_MS = 5000;

/** While one session is open the list is only hidden, so that going back finds the same search and page. */
export function Sessions({ isHidden }) {
  const [{ search, offset }, show] = useState({ search: '', offset: 0 });
  const listing = useListing('sessions.list', isHidden ? null : { search, offset, limit: PAGE }, search ? SEARCH_PAUSE_MS : undefined);
  if (isHidden) return null;

  const { sessions, count, hasMore } = listing.answer ?? {};
  const shownFrom = listing.asked ? JSON.parse(listing.asked).offset : 0;
  const turn = (label, isPossible, to) => {
    const onClick = () => isPossible && show({ search, offset: to });
    return h('button', { type: 'button', class: 'small', 'aria-disabled': !isPossible || undefined, onClick }, label);
  };
  const range = count > 0 && `${(shownFrom + 1).toLocaleString()} to ${(shownFrom + count).toLocaleString()}`;
  const aside = [
    h('input', {
      type: 'search',
      'aria-label': 'Search sessions',
      placeholder: 'Name or id',
      maxlength: 200,
      value: search,
      onInput: ({ target }) => show({ search: target.value, offset: 0 }),
    }),
    h(
      'span',
      { class: 'pager' },
      h('span', { class: 'note', role: 'status' }, range),
      turn('Newer', offset > 0, offset - PAGE),
      turn('Older', hasMore, offset + PAGE),
    ),
  ];
  return h(
    Panel,
    { id: 'all-sessions', title: 'Sessions', aside, listing },
    rows({
      key: listing.asked,
      items: sessions,
      keyOf: ({ key }) => key,
      row: sessionRow,
      class: 'passing',
      empty: offset > 0 ? 'There are no older sessions.' : search.trim() ? 'No session matches.' : 'Nobody has written yet.',
    }),
  );
}

function sessionRow(session) {
  const { key, task, lastSender, updatedAt } = session;
  return h(
    'li',
    { class: 'session' },
    h('span', { class: 'name clipped' }, h(SessionLink, { sessionKey: key, task })),
    h('span', { class: 'who clipped' }, lastSender && person(lastSender)),
    h('span', { class: 'state' }, sessionBadges(session)),
    note(updatedAt > 0 && moment(updatedAt)),
  );
}

export function sessionBadges({ diagnosis, hasActiveRun, waiting }) {
  return [
    diagnosis ? conditionBadge(diagnosis) : hasActiveRun && badge('running'),
    waiting > 0 && badge('waiting', `${waiting.toLocaleString()} waiting`),
  ];
}
