import { h } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { refresher } from '../gateway/refresher.js';
import { badge } from '../ui/badge.js';
import { moment } from '../ui/format.js';
import { useEvents } from '../ui/hooks.js';
import { conditionBadge } from '../ui/state.js';
import { SteadyList } from '../ui/steady-list.js';
import { partsOf } from './session-keys.js';

const PAGE_SIZE = 50;
const REFRESH_PAUSE_MS = 300;
/** Events come only for the open session, so the others are asked after. */
const POLL_MS = 4000;

/** One page of the sessions that match a search. Those of background tasks are left to the live view. */
export function SessionList({ connection, current, pick }) {
  const [query, setQuery] = useState({ search: '', offset: 0 });
  const page = useSessions(connection, query);
  const { search, offset } = page.query;
  const isMissing = search === '' && offset === 0 && !page.sessions.some(({ key }) => key === current);
  const turn = (label, to, isPossible) => {
    const onClick = () => isPossible && setQuery({ search, offset: to });
    return h('button', { type: 'button', class: 'quiet small', 'aria-disabled': !isPossible || undefined, onClick }, label);
  };
  return [
    h('input', {
      id: 'session-search',
      type: 'search',
      value: query.search,
      placeholder: 'Search sessions',
      maxlength: 200,
      autocomplete: 'off',
      'aria-label': 'Search sessions',
      onInput: ({ target }) => setQuery({ search: target.value, offset: 0 }),
    }),
    h(SteadyList, {
      key: `${page.query === NOTHING.query} ${offset} ${search}`,
      id: 'session-list',
      items: isMissing ? [{ key: current }, ...page.sessions] : page.sessions,
      keyOf: ({ key }) => key,
      row: (session) => sessionRow(session, session.key === current, connection.isOnline, pick),
      empty: h('p', { class: 'none', role: 'status' }, 'No session matches.'),
    }),
    (offset > 0 || page.hasMore) &&
      h(
        'div',
        { id: 'session-pages' },
        turn('Newer', offset - PAGE_SIZE, offset > 0),
        h('span', { role: 'status' }, `Page ${offset / PAGE_SIZE + 1}`),
        turn('Older', offset + PAGE_SIZE, page.hasMore),
      ),
  ];
}

const NOTHING = { query: { search: '', offset: 0 }, sessions: [], hasMore: false };

/** The latest answer, with the query that it answers. */
function useSessions(connection, query) {
  const [page, setPage] = useState(NOTHING);
  const wanted = useRef();
  wanted.current = query;
  const [refresh] = useState(() =>
    refresher(async () => {
      const asked = wanted.current;
      const { sessions, hasMore } = await connection.call('sessions.list', { ...asked, limit: PAGE_SIZE, tasks: false });
      setPage({ query: asked, sessions, hasMore });
    }, REFRESH_PAUSE_MS),
  );
  useEvents(connection, ['online', 'message.state', 'session.idle'], refresh);
  useLayoutEffect(() => void refresh(), [query]);
  useEffect(() => {
    const timer = setInterval(refresh, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return page;
}

function sessionRow(session, isCurrent, isOnline, pick) {
  const { key, lastSender } = session;
  const { agent, name } = partsOf(key);
  const details = [agent !== 'main' && agent, lastSender?.name].filter(Boolean).join(' · ');
  return h(
    'li',
    null,
    h(
      'button',
      { type: 'button', class: 'quiet', title: key, 'aria-current': isCurrent || undefined, onClick: () => pick(key) },
      h('bdi', { class: 'name clipped' }, name),
      h('bdi', { class: 'details clipped' }, details),
      // Nobody knows what runs while the gateway is away.
      stateOrTime(isOnline ? session : { updatedAt: session.updatedAt }),
    ),
  );
}

function stateOrTime({ diagnosis, hasActiveRun, waiting, updatedAt }) {
  if (diagnosis) return conditionBadge(diagnosis);
  if (hasActiveRun) return badge('running');
  if (waiting > 0) return badge('waiting');
  return updatedAt > 0 && h('time', null, moment(updatedAt));
}
