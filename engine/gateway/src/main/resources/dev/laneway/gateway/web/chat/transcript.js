const OPEN_STATES = ['sending', 'waiting', 'steering', 'running'];

export function isOpen(message) {
  return OPEN_STATES.includes(message.state);
}

export function isQueued(message) {
  return message.state === 'waiting' || message.state === 'steering';
}

function textOf(message) {
  return message.content.map((part) => part.text ?? '').join('');
}

/**
 * What one session has said: its history, with the events since then applied. Events may repeat what the history
 * showed, so applying one twice changes nothing, and nothing that has ended opens again.
 *
 * An entry is a message (`kind: 'message'` and the protocol's state) or a reply (`kind`, `runId`, `text` or `file`, `at`).
 * Entries are replaced, never changed, so that a view can keep what it made of one.
 */
export class Transcript {
  #messages = new Map();
  /** Every entry by its key, in the order in which it took its place. */
  #entries = new Map();
  /** A reply's `order` says when it came: its stored time or, since clocks differ, one past the latest so far. */
  #lastOrder = 0;

  constructor(history) {
    this.hasMore = history.hasMore;
    for (const entry of history.messages) {
      if (entry.kind === 'message') {
        this.#putMessage({ ...entry.state, text: entry.content, attachments: entry.attachments });
      } else if (entry.kind === 'file') {
        this.sentFile(entry);
      } else {
        this.#putStoredReply(entry);
        this.#lastOrder = Math.max(this.#lastOrder, entry.timestamp);
      }
    }
    if (history.inFlightRun) {
      const { runId, text, activity } = history.inFlightRun;
      this.#putReply('live', runId, { text, activity });
    }
  }

  has(runId) {
    return this.#messages.has(runId);
  }

  /** Holds a message's place between its acknowledgement and its first event. */
  acknowledged({ idempotencyKey, message }) {
    if (!this.has(idempotencyKey)) {
      this.#putMessage({ runId: idempotencyKey, text: message, state: 'sending', role: 'user', admittedAt: Date.now() });
    }
  }

  stateChanged(state) {
    const known = this.#messages.get(state.runId);
    if (known && !isOpen(known)) return;
    if (known && isQueued(known) && !isQueued(state)) this.#entries.delete(known.key);
    this.#putMessage({ text: known?.text, attachments: known?.attachments, ...state });
    if (state.state === 'running' && state.takenBy && !this.#answer(state.takenBy)) {
      this.#putReply('live', state.takenBy, { text: '' });
    }
  }

  /** Applies a `chat` event. */
  wrote({ runId, state, message, waiting, asking }) {
    const answer = this.#answer(runId);
    if (asking || (answer && answer.kind !== 'live')) return;
    if (state === 'delta' && !waiting) {
      if (message) this.#putReply('live', runId, { text: textOf(message) });
    } else if (message && !waiting) {
      const kind = message.command ? 'command' : state === 'final' ? 'answer' : 'partial';
      this.#putReply(kind, runId, { text: textOf(message) });
    } else if (answer) {
      this.#entries.delete(answer.key);
    }
  }

  acted({ runId, kind, name }) {
    if (this.#answer(runId)?.kind === 'live') {
      // In the words that the history uses for a call under way.
      this.#putReply('live', runId, { activity: { tool_started: `tool call ${name}`, status: name }[kind] });
    }
  }

  noticed({ runId, text }) {
    this.#putReply('notice', runId, { text });
  }

  sentFile({ runId, file }) {
    this.#putReply('file', runId, { file }, `file:${file.fileId}`);
  }

  get run() {
    return [...this.#entries.values()].findLast((entry) => entry.kind === 'live');
  }

  /** The messages that no run has yet, next in line first. Those folded into a summary have no position, and lead. */
  get queue() {
    return [...this.#messages.values()].filter(isQueued).sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  }

  /** The entries for reading: each run's messages and then its answer, however they were interleaved in time. */
  get inReadingOrder() {
    const turns = new Map();
    const turnOf = (entry) => {
      const id = this.#messages.get(entry.runId)?.takenBy ?? entry.runId;
      if (!turns.has(id)) turns.set(id, { place: turns.size, rank: 0, messages: [], replies: [] });
      return turns.get(id);
    };
    const entries = [...this.#entries.values()];
    for (const entry of entries) turnOf(entry)[entry.kind === 'message' ? 'messages' : 'replies'].push(entry);
    // A turn that an interrupt passed was asked for earlier, but ran later. No run stands above one that came before it.
    const answers = entries.filter(({ kind }) => ['live', 'answer', 'partial'].includes(kind));
    let last = { place: 0, rank: 0 };
    for (const turn of answers.sort((a, b) => a.order - b.order).map(turnOf)) {
      last = Object.assign(turn, { place: Math.max(turn.place, last.place), rank: last.rank + 1 });
    }
    return [...turns.values()]
      .sort((a, b) => a.place - b.place || a.rank - b.rank)
      .flatMap((turn) => [...turn.messages, ...turn.replies]);
  }

  #answer(runId) {
    return this.#entries.get(`answer:${runId}`);
  }

  #putMessage(state) {
    const message = { ...state, kind: 'message', key: `message:${state.runId}`, text: state.text ?? '' };
    this.#messages.set(message.runId, message);
    this.#entries.set(message.key, message);
  }

  /** What a run stored before a restart cut it is not its answer. That is still to come, and takes a place of its own. */
  #putStoredReply(entry) {
    const { kind, runId, timestamp } = entry;
    const fields = { text: textOf(entry), at: timestamp, order: timestamp };
    const lead = this.#messages.get(runId);
    if (kind !== 'notice' && lead && isOpen(lead)) this.#putReply('partial', runId, fields, `parked:${runId}`);
    else this.#putReply(kind, runId, fields);
  }

  #putReply(kind, runId, fields, key = kind === 'notice' ? `notice:${runId}:${fields.text}` : `answer:${runId}`) {
    const known = this.#entries.get(key) ?? { at: Date.now(), order: ++this.#lastOrder };
    this.#entries.set(key, { ...known, ...fields, kind, key, runId });
  }
}
