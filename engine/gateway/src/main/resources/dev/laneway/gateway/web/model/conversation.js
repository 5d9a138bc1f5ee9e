import { inReadingOrder } from './order.js';
import { Reader } from './reader.js';
import { isPending, rowOf, Unsent } from './unsent.js';

const OPEN_STATES = ['waiting', 'steering', 'running'];

/**
 * The open session as a page shows it: the gateway's rows, and over them what this person has sent or pressed since. It
 * knows nothing of the DOM. A row is replaced and never changed, so a view may keep what it made of one.
 */
export class Conversation {
  #connection;
  #reader;
  #unsent;
  #unsubscribe;
  /** Made when it is asked for, and dropped with each change. */
  #shown = null;
  /** The rows that were made or marked here, by the stored row or the unsent item that each stands for. */
  #made = new WeakMap();

  /**
   * @param stored keeps what is unsent across a reload: `read()`, and `write(value)`, which says whether it could
   * @param changed is called when anything here may have changed
   * @param told gets a sentence when an action was not carried out
   */
  constructor(connection, { stored, changed, told }) {
    const announce = () => {
      this.#shown = null;
      changed();
    };
    this.#connection = connection;
    this.#reader = new Reader(connection, {
      changed: announce,
      renamed: (from, to) => this.#unsent.rename(from, to),
      reading: (key) => this.#reading(key),
    });
    this.#unsent = new Unsent(connection, stored, { changed: announce, told, done: (key) => this.#readIfOpen(key) });
    const listeners = {
      online: () => {
        this.#unsent.resend();
        this.#reader.restart();
      },
      offline: announce,
      'chat.changed': ({ sessionKey, all }) => this.#readIfOpen(sessionKey, all ? 'all' : 'changes'),
      'run.question': ({ forAdmin }) => forAdmin && this.#reader.want('changes'),
      'run.question.closed': () => this.questionsElsewhere.length > 0 && this.#reader.want('changes'),
      chat: (event) => {
        if (event.sessionKey !== this.key || event.state !== 'delta') return;
        this.#reader.rows?.wrote(event);
        announce();
      },
    };
    this.#unsubscribe = Object.entries(listeners).map(([event, listener]) => connection.on(event, listener));
    // Later, since the caller cannot be told of a change before it has this object.
    const wasOnline = connection.isOnline;
    queueMicrotask(() => wasOnline && this.#unsent.resend());
  }

  open(key) {
    if (key === this.key) return;
    this.#shown = null;
    this.#reader.open(key);
  }

  /** Drops all that is unsent and stops listening, for a person who signs out. */
  forget() {
    this.#unsubscribe.forEach((unsubscribe) => unsubscribe?.());
    this.#reader.open(null);
    this.#unsent.forget();
  }

  get key() {
    return this.#reader.key;
  }

  get isLoaded() {
    return this.#reader.rows !== null;
  }

  /** Why the rows could not be read, while they cannot. */
  get problem() {
    return this.#reader.problem;
  }

  get mode() {
    return this.#reader.latest?.mode;
  }

  get questionsElsewhere() {
    return this.#reader.latest?.questionsElsewhere ?? [];
  }

  get rows() {
    return this.#show().rows;
  }

  /** The messages that no run has yet, next in line first. */
  get queue() {
    return this.#show().queue;
  }

  /** What a Stop that is pressed on the present rows is meant for. */
  get seen() {
    return this.#show().seen;
  }

  get isRunning() {
    return this.#reader.rows?.runId !== undefined;
  }

  get isBusy() {
    return this.isRunning || this.#show().hasOpen || this.#unsent.messagesOf(this.key).some(isPending);
  }

  get isStopping() {
    return this.#unsent.actionsOf(this.key).some(({ request }) => request.seen);
  }

  /** False while something unsent did not fit into the storage, and so would not outlast a reload. */
  get isStored() {
    return this.#unsent.isStored;
  }

  get hasOlder() {
    return this.#reader.rows?.hasOlder ?? false;
  }

  get isLoadingOlder() {
    return this.#reader.isLoadingOlder;
  }

  loadOlder() {
    if (this.hasOlder && !this.isLoadingOlder && this.#connection.isOnline) this.#reader.want('older');
  }

  /** @param draft the parameters of `chat.send`, less the session and the id */
  send(draft) {
    this.#unsent.addMessage({ ...draft, sessionKey: this.key });
  }

  /** @param choice 'approve', 'deny', or the number of a choice, from 1 */
  answer({ question: { id } }, choice) {
    if (!this.#isAnswering(id)) this.send({ message: Number.isInteger(choice) ? `/choose ${id} ${choice}` : `/${choice} ${id}` });
  }

  /** @param row as it was drawn, so that the gateway refuses if the message has moved on since */
  cancel({ runId, state }) {
    const unsent = this.#unsentItem(runId);
    if (state !== 'sending') {
      if (!this.#isCancelling(runId)) this.#unsent.addAction({ sessionKey: this.key, runId, seenState: state });
    } else if (!unsent) {
      this.#unsent.addAction({ sessionKey: this.key, runId, seenState: 'waiting' });
    } else if (!unsent.isWithdrawn) {
      this.#unsent.withdraw(unsent);
    }
  }

  stop(seen = this.seen) {
    const pending = this.#unsent.messagesOf(this.key).filter((item) => isPending(item) && !item.isWithdrawn && !this.#isShown(item));
    pending.forEach((item) => this.#unsent.withdraw(item));
    // With nothing else to stop, it finds nothing once those are cancelled, which is no news.
    const isQuiet = pending.length > 0 && !this.#show().hasOpen;
    if (!this.isStopping) this.#unsent.addAction({ sessionKey: this.key, seen }, isQuiet);
  }

  retry({ runId }) {
    const item = this.#unsentItem(runId);
    if (item?.refusal) this.#unsent.retry(item);
  }

  /** Takes a message that was not sent out of the conversation, and gives its parameters for the message box. */
  takeBack({ runId }) {
    const item = this.#unsentItem(runId);
    this.#unsent.remove(item ? [item] : []);
    return item?.request;
  }

  #readIfOpen(sessionKey, what = 'changes') {
    if (sessionKey === this.key) this.#reader.want(what);
    return sessionKey === this.key;
  }

  /** Rows that are asked for after the gateway's answer to something show its effect, so only then is it let go. */
  #reading(key) {
    const done = [...this.#unsent.messagesOf(key), ...this.#unsent.actionsOf(key)].filter((item) => item.isDone);
    return () => {
      const arrived = this.#unsent.messagesOf(this.key).filter((item) => item.refusal && this.#isShown(item));
      this.#unsent.remove([...done.filter((item) => item.isDone), ...arrived]);
    };
  }

  #unsentItem(runId) {
    return this.#unsent.messagesOf(this.key).find(({ request }) => request.idempotencyKey === runId);
  }

  #isShown({ request }) {
    return this.#reader.rows?.has(`message:${request.idempotencyKey}`) ?? false;
  }

  #isCancelling(runId) {
    return this.#unsent.actionsOf(this.key).some(({ request }) => request.runId === runId);
  }

  #isAnswering(id) {
    return this.#unsent.messagesOf(this.key).some((item) => isPending(item) && item.request.message.split(' ', 2)[1] === id);
  }

  #show() {
    return (this.#shown ??= this.#arrange());
  }

  #arrange() {
    const stored = (this.#reader.rows?.all ?? []).map((row) => this.#marked(row));
    const messages = stored.filter((row) => row.kind === 'message');
    const waiting = messages.filter((row) => row.state === 'waiting' || row.state === 'steering');
    // A message to an idle session waits for an instant. It stays among the rows rather than flash up below them.
    const queue = new Set(this.isRunning || waiting.length > 1 ? waiting : []);
    const unsent = this.#unsent.messagesOf(this.key).filter((item) => !this.#isShown(item));
    return {
      rows: [
        ...inReadingOrder(stored).filter((row) => !queue.has(row)),
        ...unsent.map((item) => this.#keep(item, [item.refusal, item.isWithdrawn], () => rowOf(item))),
      ],
      // Those without a position are in a summary or in a run that an outage put off, and go first.
      queue: [...queue].sort((a, b) => (a.position ?? 0) - (b.position ?? 0) || a.number - b.number),
      hasOpen: messages.some((row) => OPEN_STATES.includes(row.state)),
      seen: { runId: this.#reader.rows?.runId, newest: messages.reduce((most, row) => Math.max(most, row.number), 0) },
    };
  }

  #marked(row) {
    if (row.canCancel && this.#isCancelling(row.runId)) return this.#keep(row, [], () => ({ ...row, isCancelling: true }));
    if (row.question && this.#isAnswering(row.question.id)) return this.#keep(row, [], () => ({ ...row, isAnswering: true }));
    return row;
  }

  /** The same row for the same source, until one of the values that it depends on changes. */
  #keep(source, values, make) {
    const known = this.#made.get(source);
    if (!known?.values.every((value, index) => value === values[index])) this.#made.set(source, { values, row: make() });
    return this.#made.get(source).row;
  }
}
