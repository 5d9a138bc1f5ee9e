import { Connection } from '../gateway/connection.js';
import { takeToken } from '../ui/address.js';
import { forgetTab, Stored } from '../ui/storage.js';
import { toast } from '../ui/toast.js';

/**
 * Who uses the page. Once the gateway has accepted a token, another one takes a reload, so nothing that one person saw
 * or left unsent can pass to the next.
 */
export class SignIn {
  connection = new Connection();
  /** The hello's `auth`, while the gateway accepts the token. */
  auth = null;
  /** Why the last token was refused. */
  problem = '';
  /** Whether the gateway has failed to answer since it last did. */
  isAway = false;

  // The token lasts as long as the tab, so a closed tab leaves no key to the agent behind.
  #stored = new Stored('sessionStorage', 'token');
  #token = null;
  #wasAccepted = false;
  #trial = null;
  #changed;

  constructor(changed) {
    this.#changed = changed;
    this.connection.on('online', ({ auth }) => {
      this.#wasAccepted = true;
      this.#set({ auth, isAway: false });
    });
    this.connection.on('offline', () => this.#set({ isAway: true }));
    this.connection.on('refused', (error) => {
      this.#stored.write((this.#token = null));
      const isWrongToken = error.details?.code?.startsWith('AUTH_TOKEN');
      this.#set({ auth: null, problem: isWrongToken ? 'The gateway does not know that token.' : error.message });
    });
  }

  get needsToken() {
    return this.#token === null;
  }

  start() {
    const stored = this.#stored.read();
    if (stored) this.use(stored);
    this.#followLink();
    addEventListener('hashchange', ({ oldURL, newURL }) => {
      // An event comes late. If the address has changed again since, only the later event knows where the link came from.
      if (newURL === location.href) this.#followLink(oldURL);
    });
  }

  use(token) {
    this.#stored.write((this.#token = token));
    if (this.#wasAccepted) {
      this.connection.close();
      location.reload();
    } else {
      this.connection.open(token);
      this.#set({ problem: '', isAway: false });
    }
  }

  /** Leaves nothing in the tab: no token, no draft and no unsent message. */
  signOut() {
    this.#trial?.close();
    this.connection.close();
    forgetTab();
    location.replace(location.pathname);
  }

  #followLink(cameFrom) {
    const namesNoPlace = !location.hash.includes('&');
    const token = takeToken()?.trim();
    if (!token) return;
    const linked = location.href;
    if (cameFrom && namesNoPlace) history.replaceState(null, '', cameFrom);
    if (this.needsToken) this.use(token);
    else if (token !== this.#token) this.#tryOut(token, linked);
  }

  /** A link may be old, so its token is tried on a socket of its own before it replaces one that may work. */
  #tryOut(token, linked) {
    this.#trial?.close();
    const trial = (this.#trial = new Connection());
    trial.on('online', () => {
      trial.close();
      history.replaceState(null, '', linked);
      this.use(token);
    });
    trial.on('refused', () => toast('The gateway does not know the token in that link, so the link was ignored.'));
    trial.open(token);
  }

  #set(changes) {
    Object.assign(this, changes);
    this.#changed();
  }
}
