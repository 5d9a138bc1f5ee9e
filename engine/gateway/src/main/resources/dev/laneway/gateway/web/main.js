import { Chat } from './chat/chat.js';
import { Connection } from './gateway/connection.js';
import { LiveView } from './live/live-view.js';
import { go, place, takeToken } from './ui/address.js';
import { badge } from './ui/badge.js';
import { byId, h, render } from './ui/dom.js';
import { Stored } from './ui/storage.js';
import { setUpTheme } from './ui/theme.js';

// The token lasts as long as the tab, so a closed tab leaves no key to the agent behind.
const storedToken = new Stored('sessionStorage', 'token');
const connection = new Connection();
/** Once signed in, `{ owner, chat, live }`. Only the admin has `live`. */
let signedIn = null;

function showScreen(shown) {
  for (const screen of ['loading', 'sign-in', 'app']) byId(screen).hidden = screen !== shown;
}

function askForToken(problem) {
  showScreen('sign-in');
  byId('sign-in-problem').textContent = problem;
  byId('token').focus();
}

function signIn(token) {
  storedToken.write(token);
  showScreen('loading');
  connection.open(token);
}

function enter({ auth }) {
  const owner = auth.admin ? 'admin' : `client.${auth.name}`;
  if (signedIn && signedIn.owner !== owner) {
    // Nothing that was shown to one owner, or typed by them, may pass to the next.
    location.replace(location.pathname);
    return;
  }
  showScreen('app');
  render(byId('offline'));
  render(byId('identity'), badge('identity', auth.name));
  byId('views').hidden = !auth.admin;
  signedIn ??= { owner, chat: new Chat(connection, owner, auth.admin), live: auth.admin ? liveView() : null };
  showPlace();
  signedIn.chat.resume();
  signedIn.live?.resume();
}

function liveView() {
  if (LiveView.prototype?.setVisible) return new LiveView(connection);
  const setVisible = (isVisible) => {
    byId('live').hidden = !isVisible;
    render(byId('live'), isVisible && h(LiveView, { connection }));
  };
  return { resume() {}, setVisible };
}

function showPlace() {
  const { view, session } = place();
  const isLive = view === 'live' && signedIn.live !== null;
  byId('chat').hidden = isLive;
  byId('show-chat').ariaCurrent = isLive ? null : 'page';
  byId('show-live').ariaCurrent = isLive ? 'page' : null;
  signedIn.live?.setVisible(isLive);
  signedIn.chat.open(session);
}

function showOffline() {
  byId('loading-text').textContent = 'The gateway cannot be reached. Trying again…';
  render(
    byId('offline'),
    h('p', null, 'Disconnected. What you send is kept until the gateway is back.'),
    h('button', { type: 'button', class: 'small', onclick: () => connection.reconnect() }, 'Try now'),
  );
}

connection.on('online', enter);
connection.on('offline', showOffline);
connection.on('refused', (error) => {
  storedToken.write(null);
  const isWrongToken = error.details?.code?.startsWith('AUTH_TOKEN');
  askForToken(isWrongToken ? 'The gateway does not know that token.' : error.message);
});

setUpTheme(byId('theme'));
byId('show-chat').onclick = () => go({ view: 'chat' });
byId('show-live').onclick = () => go({ view: 'live' });
byId('sign-out').onclick = () => {
  storedToken.write(null);
  location.replace(location.pathname);
};
byId('sign-in-form').onsubmit = (event) => {
  event.preventDefault();
  signIn(byId('token').value.trim());
  event.target.reset();
};
window.onhashchange = () => {
  const token = takeToken();
  if (token) signIn(token);
  else if (signedIn) showPlace();
};

const firstToken = takeToken() || storedToken.read();
if (firstToken) signIn(firstToken);
else askForToken('');
