import { h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { reportUnlessOffline } from '../gateway/refresher.js';
import { go, linkTo, place } from '../ui/address.js';
import { badge } from '../ui/badge.js';
import { count, excerpt } from '../ui/format.js';
import { useEvents, useRedraw } from '../ui/hooks.js';
import { iconButton } from '../ui/icons.js';
import { Composer, focusComposer } from './composer.js';
import { Queue } from './message.js';
import { NewSession } from './new-session.js';
import { Scroller } from './scroller.js';
import { partsOf } from './session-keys.js';
import { SessionList } from './session-list.js';
import { Transcript } from './transcript.js';

/** The chat view: the sessions, and beside them the open one. On a phone the list takes its place. */
export function Chat({ connection, chat }) {
  const { key } = chat.conversation;
  const [isListOpen, setListOpen] = useState(false);
  const agents = useAgents(connection);
  const redraw = useRedraw();
  useLayoutEffect(() => {
    chat.redraw = redraw;
    return () => (chat.redraw = null);
  }, []);
  useLayoutEffect(() => {
    if (isListOpen) document.querySelector('#session-list [aria-current]')?.focus();
  }, [isListOpen]);
  if (!key) return null;

  const closeList = () => {
    setListOpen(false);
    document.getElementById('show-sessions').focus();
  };
  const pick = (session) => {
    go({ session });
    closeList();
    focusComposer();
  };
  const toggle = iconButton('menu', 'Sessions', {
    id: 'show-sessions',
    'aria-controls': 'sessions',
    'aria-expanded': isListOpen,
    onClick: () => setListOpen(!isListOpen),
  });
  return h(
    'main',
    { id: 'chat' },
    h('button', { id: 'skip', type: 'button', onClick: () => document.getElementById('text').focus() }, 'Skip to the message box'),
    h(
      'nav',
      { id: 'sessions', 'aria-label': 'Sessions', onKeyDown: (event) => event.key === 'Escape' && closeList() },
      h(NewSession, { connection, agents, current: key, pick }),
      h(SessionList, { connection, current: key, pick }),
    ),
    h(OpenSession, { connection, chat, toggle }),
  );
}

/** The ids of the agents that the person reaches. */
function useAgents(connection) {
  const [agents, setAgents] = useState([]);
  const load = () => connection.call('agents.list').then((answer) => setAgents(answer.agents.map(({ id }) => id)), reportUnlessOffline);
  useEvents(connection, ['online'], load);
  useLayoutEffect(() => void load(), []);
  useLayoutEffect(() => {
    // The page opens on the agent "main", which not every client reaches.
    const { agent, name } = partsOf(place().session);
    if (agent === 'main' && agents.length > 0 && !agents.includes(agent)) {
      location.replace(linkTo({ session: `agent:${agents[0]}:${name}` }));
    }
  }, [agents]);
  return agents;
}

function OpenSession({ connection, chat, toggle }) {
  const { conversation, draft } = chat;
  const { key, rows, queue, mode, seen, isBusy, isRunning, isStopping } = conversation;
  const { agent, name } = partsOf(key);
  const scroller = useRef();
  useLayoutEffect(() => {
    document.title = `${name} · Laneway`;
    scroller.current.follow();
  }, [key]);

  const [actions] = useState(() => rowActions(chat));
  const send = () => {
    // The session may have been left while the draft's files were being read.
    const parameters = draft === chat.draft && draft.take();
    if (!parameters) return;
    conversation.send(parameters);
    scroller.current?.follow();
  };
  const stop = () => {
    conversation.stop(seen);
    focusComposer();
  };
  const onDrop = (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') draft.attach(event.dataTransfer.files);
  };

  const latest = (row) => (queue.includes(row) ? row : (rows.findLast((other) => other.key === row.key) ?? row));
  return h(
    'section',
    { id: 'conversation', tabindex: -1, 'aria-labelledby': 'session-title', onDragOver: onDrop, onDrop },
    h(
      'header',
      null,
      toggle,
      h('h2', { id: 'session-title', class: 'clipped' }, name),
      agent !== 'main' && h('span', { id: 'session-agent', class: 'clipped' }, `with ${agent}`),
      h('span', { id: 'session-state' }, isRunning && badge('running'), queue.length > 0 && badge('waiting', `${queue.length} waiting`)),
      questionsElsewhere(conversation.questionsElsewhere),
    ),
    h(Scroller, { ref: scroller, nearTop: () => conversation.loadOlder() }, h(Transcript, { key, connection, conversation, actions })),
    h(
      'div',
      { id: 'dock' },
      h(Queue, { key, rows: queue, latest, actions }),
      h(Composer, { draft, sessionMode: mode, send, stop: isBusy ? stop : null, isStopping }),
    ),
    h(Announcer, { connection, sessionKey: key }),
  );
}

/** Each of these makes its button vanish, so the focus goes where the person will write next. */
function rowActions(chat) {
  const { conversation } = chat;
  const thenFocus = (act) => (row, value) => {
    act(row, value);
    focusComposer();
  };
  return {
    cancel: thenFocus((row) => conversation.cancel(row)),
    retry: thenFocus((row) => conversation.retry(row)),
    edit: thenFocus((row) => chat.draft.takeBack(conversation.takeBack(row))),
    answer: thenFocus((row, value) => conversation.answer(row, value)),
  };
}

function questionsElsewhere(questions) {
  if (questions.length === 0) return null;
  const [{ sessionKey, text }] = questions;
  const link = { id: 'elsewhere', class: 'clipped', href: linkTo({ session: sessionKey }), title: excerpt(text, 200) };
  return h('a', link, `${count(questions.length, 'question')} for you`);
}

/** Has a screen reader read each finished reply and each question, and not every word as it streams. */
function Announcer({ connection, sessionKey }) {
  const [words, setWords] = useState('');
  useEvents(connection, ['chat', 'run.question'], (payload) => {
    const text = payload.state === 'delta' ? null : (payload.message?.content[0]?.text ?? payload.errorMessage ?? payload.text);
    if (text && payload.sessionKey === sessionKey) setWords(excerpt(text, 500));
  });
  return h('p', { id: 'announcer', class: 'spoken', role: 'status' }, words);
}
