import { Disconnected } from '../gateway/connection.js';
import { StoredRows } from './stored-rows.js';

const PAGE = 100;
const MOST = 1000;
const REST_MS = 40;
const RETRY_MS = 2000;

/**
 * Keeps the open session's rows equal to the gateway's. An event never changes a row: it only has them read again, from
 * the first that can still change. One request is under way at a time, so no answer can overtake a newer one.
 */
export class Reader {
  #connection;
  #listener;
  #wanted = new Set();
  #isReading = false;
  /** Rises when the session or the connection changes, which makes the answer that is under way useless. */
  #round = 0;
  key = null;
  /** Null until the first answer has come. */
  rows = null;
  latest = null;
  problem = null;
  isLoadingOlder = false;

  /** @param listener has `changed()`, `renamed(from, to)`, and `reading(key)`, whose result is called once that read is in */
  constructor(connection, listener) {
    this.#connection = connection;
    this.#listener = listener;
  }

  open(key) {
    this.key = key;
    this.rows = this.latest = this.problem = null;
    this.restart();
  }

  /** Anything may have happened while nobody listened, a deletion too. */
  restart() {
    this.#round++;
    this.isLoadingOlder = false;
    this.#wanted = new Set(['subscription']);
    this.want('all');
  }

  /** @param what 'changes', 'all' or 'older' */
  want(what) {
    this.#wanted.add(what);
    this.isLoadingOlder ||= what === 'older';
    if (!this.#isReading) this.#work();
  }

  async #work() {
    this.#isReading = true;
    while (this.#wanted.size > 0 && this.key !== null && this.#connection.isOnline) {
      const round = this.#round;
      const wanted = this.#wanted;
      this.#wanted = new Set();
      let restMs = REST_MS;
      try {
        await this.#read(wanted, () => round === this.#round);
      } catch (error) {
        if (round === this.#round && !(error instanceof Disconnected)) {
          this.problem = error.message;
          if (error.code === 'UNAVAILABLE') [this.#wanted, restMs] = [new Set([...wanted, ...this.#wanted]), RETRY_MS];
        }
      }
      this.isLoadingOlder = this.#wanted.has('older');
      this.#listener.changed();
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    this.#isReading = false;
  }

  async #read(wanted, isCurrent) {
    // The admin would otherwise be sent every word of every session.
    if (wanted.has('subscription')) await this.#connection.call('sessions.subscribe', { sessionKeys: [this.key] });
    if (isCurrent() && (wanted.has('all') || wanted.has('changes'))) await this.#readLatest(wanted.has('all'), isCurrent);
    if (isCurrent() && wanted.has('older') && this.rows?.hasOlder) {
      const page = await this.#connection.call('chat.rows', { sessionKey: this.key, before: this.rows.oldest, limit: PAGE });
      if (isCurrent() && page.sessionId === this.rows.sessionId) this.rows.addOlder(page);
    }
  }

  async #readLatest(all, isCurrent) {
    const known = this.rows;
    const from = !known ? 0 : all ? Math.min(known.oldest, known.settledBelow) : known.settledBelow;
    const isIn = this.#listener.reading(this.key);
    const page = await this.#connection.call('chat.rows', { sessionKey: this.key, from, limit: known ? MOST : PAGE });
    if (!isCurrent()) return;
    if (known && known.sessionId !== page.sessionId && from > 0) {
      // What is held belongs to a conversation that has ended.
      known.oldest = known.settledBelow = 0;
      return this.#readLatest(true, isCurrent);
    }
    // An address may name the session in its short form, but events come under the long one.
    if (page.sessionKey !== this.key) this.#listener.renamed(this.key, page.sessionKey);
    this.key = page.sessionKey;
    this.rows = known && known.sessionId === page.sessionId ? known : new StoredRows(page.sessionId);
    this.rows.replace(page, from);
    this.latest = { mode: page.mode, questionsElsewhere: page.questionsElsewhere };
    this.problem = null;
    isIn();
  }
}
