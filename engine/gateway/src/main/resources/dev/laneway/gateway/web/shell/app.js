import { h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ChatState } from '../chat/chat-state.js';
import { Chat } from '../chat/chat.js';
import { LiveView } from '../live/live-view.js';
import { go, place } from '../ui/address.js';
import { badge } from '../ui/badge.js';
import { iconButton } from '../ui/icons.js';
import { SignInForm } from './sign-in-form.js';
import { ThemeButton } from './theme.js';

export function App({ signIn }) {
  if (signIn.needsToken) return h(SignInForm, { problem: signIn.problem, use: (token) => signIn.use(token) });
  if (signIn.auth) return h(SignedIn, { signIn });
  return h(
    'main',
    { id: 'loading', class: 'centered' },
    h('img', { src: 'icon.svg', alt: '', width: 44, height: 44 }),
    h('p', { role: 'status' }, signIn.isAway ? 'The gateway cannot be reached. Trying again…' : 'Connecting to the gateway…'),
  );
}

function SignedIn({ signIn }) {
  const { connection, auth } = signIn;
  const [chat] = useState(() => new ChatState(connection, auth.admin ? 'admin' : `client.${auth.name}`));
  const { view, session } = place();
  const isLive = view === 'live' && auth.admin;
  useLayoutEffect(() => chat.open(session), [session]);
  useLayoutEffect(() => {
    if (isLive) document.title = 'Live view · Laneway';
  }, [isLive]);

  const signOut = () => {
    chat.forget();
    signIn.signOut();
  };
  const tab = (name, label, isShown) =>
    h('button', { type: 'button', 'aria-current': isShown ? 'page' : undefined, onClick: () => go({ view: name }) }, label);
  return h(
    'div',
    { id: 'app' },
    h(
      'header',
      { id: 'bar' },
      h('h1', null, h('img', { src: 'icon.svg', alt: '', width: 26, height: 26 }), h('span', null, 'Laneway')),
      auth.admin && h('nav', { id: 'views', 'aria-label': 'Views' }, tab('chat', 'Chat', !isLive), tab('live', 'Live view', isLive)),
      h('span', { id: 'identity' }, badge('identity', auth.name)),
      h(ThemeButton),
      iconButton('leave', 'Sign out', { onClick: signOut }),
    ),
    h('div', { id: 'offline', role: 'status' }, signIn.isAway && offline(connection, isLive)),
    isLive
      ? h('main', { id: 'live', tabindex: -1, 'aria-label': 'Live view' }, h(LiveView, { connection }))
      : h(Chat, { connection, chat }),
  );
}

function offline(connection, isLive) {
  const meaning = isLive ? 'This view is out of date.' : 'What you send, stop or cancel is kept.';
  return [
    h('p', null, `Disconnected. ${meaning}`),
    h('button', { type: 'button', class: 'small', onClick: () => connection.reconnect() }, 'Try now'),
  ];
}
