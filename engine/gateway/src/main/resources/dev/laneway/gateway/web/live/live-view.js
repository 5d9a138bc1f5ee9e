import { h } from 'preact';
import { useEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import { reportUnlessOffline } from '../gateway/refresher.js';
import { useEvents, useRedraw } from '../ui/hooks.js';
import { Acting } from './actions.js';
import { Approvals } from './approvals.js';
import { Background } from './background.js';
import { Health } from './health.js';
import { Lanes } from './lanes.js';
import { Situation, Source, useListing } from './listing.js';
import { Replies } from './outbox.js';
import { Figures, Headline, troublesIn } from './overview.js';
import { columns } from './parts.js';
import { linkToTab, usePlace } from './place.js';
import { Queues } from './queues.js';
import { Session } from './session.js';
import { Sessions } from './sessions.js';
import { Timeline } from './timeline.js';
import { Trace } from './trace.js';
import { Usage } from './usage.js';

const TICK_MS = 1000;

// Lists with buttons stand at the top of their columns, where nothing that grows can push them.
const TABS = {
  queue: ['Queue', () => [h(Figures), columns([h(Queues), h(Timeline)], h(Lanes))]],
  sessions: ['Sessions', (item) => [h(Sessions, { isHidden: Boolean(item) }), item && h(Session, { key: item, sessionKey: item })]],
  trace: ['Trace', (item) => h(Trace, { item })],
  replies: ['Replies', () => h(Replies)],
  approvals: ['Approvals', () => h(Approvals)],
  tasks: ['Tasks', () => h(Background)],
  health: ['Health', () => h(Health)],
  usage: ['Usage', () => h(Usage)],
};

/** The admin's view of the whole gateway. Only the tab that is shown asks the gateway for anything. */
export function LiveView({ connection }) {
  const [actions, onActed] = useReducer((count) => count + 1, 0);
  const source = useMemo(() => ({ connection, actions }), [connection, actions]);
  const subscribe = () => connection.call('live.subscribe').catch(reportUnlessOffline);
  useEvents(connection, ['online'], subscribe);
  useEffect(() => {
    subscribe();
    return () => connection.call('live.unsubscribe').catch(reportUnlessOffline);
  }, [connection]);
  return h(Source.Provider, { value: source }, h(Acting, { connection, onActed }, h(Board, { connection })));
}

function Board({ connection }) {
  const { tab: named, item } = usePlace();
  const { answer: status, problem, loadedAt } = useListing('status');
  const { answer: background } = useListing('tasks.list');
  const now = useClock(connection, status?.now, loadedAt);
  const board = useRef(null);
  useEffect(() => {
    // The link that led here is gone, and the keyboard would have to start again from the top of the page.
    if (document.activeElement === document.body) board.current?.querySelector('.panel:not([hidden] *)')?.focus({ preventScroll: true });
    board.current?.parentElement.scrollTo(0, 0);
  }, [named, item]);
  if (!status) return h('p', { class: 'placeholder' }, problem ?? 'Loading…');

  const tab = Object.hasOwn(TABS, named) ? named : 'queue';
  const troubles = troublesIn(status, now);
  const tasks = new Map(background?.tasks.map((task) => [task.sessionKey, task]));
  const tabLink = ([id, [label]]) =>
    h(
      'a',
      { href: linkToTab(id), 'aria-current': id === tab ? 'page' : undefined },
      label,
      troubles.some((trouble) => trouble.tab === id) && h('i', { class: 'dot', role: 'img', 'aria-label': ', needs attention' }),
    );
  return h(
    Situation.Provider,
    { value: { status, now, tasks } },
    h(
      'div',
      { id: 'board', ref: board },
      h('nav', { id: 'tabs', 'aria-label': 'Parts of the live view' }, Object.entries(TABS).map(tabLink)),
      h(Headline, { troubles, problem, isOnline: connection.isOnline }),
      h('div', { key: tab, class: 'column' }, TABS[tab][1](item)),
    ),
  );
}

/** The gateway's time, drawn anew each second. It stands still while the gateway is away, since nobody knows what it does. */
function useClock(connection, told, toldAt) {
  const redraw = useRedraw();
  useEvents(connection, ['online', 'offline'], redraw);
  useEffect(() => {
    const ticker = setInterval(redraw, TICK_MS);
    return () => clearInterval(ticker);
  }, []);
  return connection.isOnline ? told + performance.now() - toldAt : told;
}
