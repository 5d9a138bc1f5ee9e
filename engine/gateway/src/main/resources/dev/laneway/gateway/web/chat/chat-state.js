import { Conversation } from '../model/conversation.js';
import { sessionName } from '../ui/format.js';
import { Stored } from '../ui/storage.js';
import { toast } from '../ui/toast.js';
import { Draft } from './draft.js';

/** What the chat keeps while another view is shown: the open conversation, and each session's draft. */
export class ChatState {
  /** Set by the view while it is shown. */
  redraw = null;
  conversation;
  #owner;
  #drafts = new Map();
  #changed = () => this.redraw?.();

  constructor(connection, owner) {
    this.#owner = owner;
    const stored = new Stored('sessionStorage', `unsent.${owner}`);
    this.conversation = new Conversation(connection, { stored, changed: this.#changed, told: toast });
    addEventListener('beforeunload', this.#askBeforeLosing);
  }

  open(key) {
    this.conversation.open(key);
    this.#changed();
  }

  /** The open session's. Its short and its long key share one. */
  get draft() {
    const name = sessionName(this.conversation.key);
    if (!this.#drafts.has(name)) this.#drafts.set(name, new Draft(`${this.#owner}.${name}`, this.#changed));
    return this.#drafts.get(name);
  }

  /** From now on nothing more is stored or sent. */
  forget() {
    removeEventListener('beforeunload', this.#askBeforeLosing);
    this.conversation.forget();
    this.#drafts.forEach((draft) => draft.forget());
  }

  #askBeforeLosing = (event) => {
    if (![this.conversation, ...this.#drafts.values()].every(({ isStored }) => isStored)) event.preventDefault();
  };
}
