/** What the gateway has said of one conversation. Only its answers to `chat.rows` and the streaming text get in here. */
export class StoredRows {
  #rows = new Map();
  #run = null;
  #live = null;
  /** Every row from this number on is here. */
  oldest = Infinity;
  hasOlder = false;
  settledBelow = 0;

  constructor(sessionId) {
    this.sessionId = sessionId;
  }

  /**
   * Takes an answer in place of all that is held from its `from` on.
   *
   * @param wanted the `from` that was asked for. If the answer begins later, what lies before it is of unknown age, and goes.
   */
  replace(page, wanted) {
    const isAll = page.from > wanted || page.from <= this.oldest;
    const kept = isAll ? [] : [...this.#rows.values()].filter((row) => row.number < page.from);
    const rows = [...kept, ...page.rows.map((row) => unlessSame(this.#rows.get(row.key), row))];
    this.#rows = new Map(rows.map((row) => [row.key, row]));
    if (isAll) this.#reach(page);
    this.settledBelow = page.settledBelow;
    this.#setRun(page.run);
  }

  addOlder(page) {
    page.rows.forEach((row) => this.#rows.set(row.key, row));
    this.#reach(page);
    this.#setRun(this.#run);
  }

  /** Lays a `delta` over the live row. One that was already on its way when the rows were read is behind them. */
  wrote({ runId, message, replace, waiting, asking }) {
    if (runId !== this.#run?.runId || !message || waiting || asking) return;
    const text = message.content[0]?.text ?? '';
    if (replace || !this.#run.text.startsWith(text)) this.#setRun({ ...this.#run, text });
  }

  has(key) {
    return this.#rows.has(key);
  }

  get runId() {
    return this.#run?.runId;
  }

  get all() {
    return [...this.#rows.values(), ...(this.#live ? [this.#live] : [])];
  }

  #reach({ from, hasOlder }) {
    this.oldest = from;
    this.hasOlder = hasOlder;
  }

  #setRun(run) {
    this.#run = run;
    if (!run) {
      this.#live = null;
      return;
    }
    const sent = [...this.#rows.values()].filter((row) => row.kind === 'answer' && row.runId === run.runId);
    const text = sent.sort((a, b) => a.number - b.number).reduce((rest, row) => after(row.text, rest), run.text);
    this.#live = unlessSame(this.#live, { ...run, key: `live:${run.runId}`, kind: 'live', number: Infinity, text });
  }
}

/** A run's text is all that it wrote since it last started, with what has rows of its own by now. */
function after(sent, text) {
  const [whole, part] = [text.trimStart(), sent.trim()];
  const rest = whole.slice(part.length);
  return whole.startsWith(part) && /^[^\S\n]*(\n|$)/.test(rest) ? rest.replace(/^\s*\n/, '') : text;
}

/** A view keeps what it made of a row for as long as the row is the same object. */
function unlessSame(known, row) {
  return JSON.stringify(known) === JSON.stringify(row) ? known : row;
}
