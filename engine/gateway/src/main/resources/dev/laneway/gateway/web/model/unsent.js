import { Disconnected } from '../gateway/connection.js';

/**
 * What a person has sent or pressed and the rows do not show yet. It outlasts lost connections and reloads. Sending it
 * again is safe: the gateway knows a message's id, and refuses an action whose message or run is no longer as it was seen.
 *
 * An item is `{ method, request, at, refusal?, isWithdrawn?, wasSent?, isDone? }`.
 */
export class Unsent {
  #connection;
  #stored;
  #listener;
  #items;
  #isForgotten = false;
  isStored = true;

  /** @param listener has `changed()`, `told(text)`, and `done(sessionKey)`, which says whether that session will be read */
  constructor(connection, stored, listener) {
    this.#connection = connection;
    this.#stored = stored;
    this.#listener = listener;
    this.#items = (stored.read() ?? []).map((item) => ({ method: 'chat.send', ...item }));
  }

  messagesOf(sessionKey) {
    return this.#items.filter((item) => item.request.sessionKey === sessionKey && isMessage(item));
  }

  actionsOf(sessionKey) {
    return this.#items.filter((item) => item.request.sessionKey === sessionKey && !isMessage(item));
  }

  addMessage(parameters) {
    this.#add('chat.send', { ...parameters, idempotencyKey: newId() });
  }

  /** @param isQuiet whether a refusal goes untold */
  addAction(request, isQuiet) {
    this.#add('chat.abort', request, { isQuiet });
  }

  /** Actions go first, since they were pressed against what stood before any message that is still here. */
  resend() {
    const pending = this.#items.filter((item) => isPending(item) && !item.isDone);
    const waits = (item) => isMessage(item) && !item.isWithdrawn;
    [...pending.filter((item) => !waits(item)), ...pending.filter(waits)].forEach((item) => this.#transmit(item));
  }

  retry(item) {
    delete item.isWithdrawn;
    this.#transmit(item);
  }

  /** Cancels a message that may have arrived, and keeps it from being sent again. */
  withdraw(item) {
    item.isWithdrawn = true;
    this.#transmit(item);
  }

  remove(gone) {
    if (gone.length === 0) return;
    this.#items = this.#items.filter((item) => !gone.includes(item));
    this.#save();
  }

  rename(from, to) {
    for (const { request } of this.#items) if (request.sessionKey === from) request.sessionKey = to;
  }

  forget() {
    this.#items = [];
    this.#isForgotten = true;
    this.#save();
  }

  #add(method, request, more) {
    const item = { method, request, at: Date.now(), ...more };
    this.#items.push(item);
    this.#transmit(item);
  }

  async #transmit(item) {
    const { isWithdrawn, wasSent } = item;
    const { sessionKey, idempotencyKey: runId } = item.request;
    delete item.refusal;
    delete item.isDone;
    item.wasSent ||= this.#connection.isOnline;
    this.#save();
    try {
      const answer = await (isWithdrawn
        ? this.#connection.call('chat.abort', { sessionKey, runId })
        : this.#connection.call(item.method, item.request));
      if (item.isWithdrawn !== isWithdrawn) return;
      // Only the rows can tell whether it never arrived or has ended. One that they lack keeps its text, to be edited.
      if (isWithdrawn && !answer.aborted) item.refusal = { message: 'You stopped it before the gateway had confirmed it.' };
      else item.isDone = true;
      if (!isMessage(item) && !answer.aborted && !item.isQuiet) this.#tell(item, answer.reason, wasSent);
    } catch (error) {
      if (error instanceof Disconnected || item.isWithdrawn !== isWithdrawn) return;
      if (isMessage(item)) {
        item.refusal = { message: error.message, retryable: error.retryable };
      } else {
        item.isDone = true;
        this.#tell(item, error.message.replace(/\.$/, ''), false);
      }
    }
    const willBeRead = this.#listener.done(item.request.sessionKey);
    if (item.isDone && !willBeRead) this.remove([item]);
    else this.#save();
  }

  #tell({ request }, reason, isRepeat) {
    const verb = request.runId ? 'cancelled' : 'stopped';
    const why = reason ?? 'nothing of yours is running or waiting';
    this.#listener.told(`Not ${verb}${isRepeat ? ', unless just before the connection was lost' : ''}: ${why}.`);
  }

  #save() {
    const open = this.#isForgotten ? [] : this.#items.filter((item) => !item.isDone);
    this.isStored = this.#stored.write(open.length === 0 ? null : open) || open.length === 0;
    this.#listener.changed();
  }
}

function isMessage(item) {
  return item.method === 'chat.send';
}

/** Whether it is on its way, or will be with the next connection. */
export function isPending(item) {
  return !item.refusal || Boolean(item.refusal.retryable);
}

/** The row of a message that the gateway's rows do not have. */
export function rowOf({ request, at, refusal, isWithdrawn }) {
  return {
    key: `message:${request.idempotencyKey}`,
    kind: 'message',
    at,
    runId: request.idempotencyKey,
    text: request.message,
    attachments: request.attachments,
    role: 'user',
    isOwn: true,
    mode: request.queueMode,
    ...(refusal
      ? { state: 'unsent', label: 'not sent', note: refusal.message, canRetry: Boolean(refusal.retryable), canEdit: true }
      : { state: 'sending', label: 'sending', canCancel: !isWithdrawn, isCancelling: Boolean(isWithdrawn) }),
  };
}

/** crypto.randomUUID is missing from a page that came over plain HTTP from another machine. */
function newId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
