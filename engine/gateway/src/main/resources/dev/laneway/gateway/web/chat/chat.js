import { reportUnlessOffline } from '../gateway/refresher.js';
import { linkTo } from '../ui/address.js';
import { badge } from '../ui/badge.js';
import { byId, h, oncePerFrame, render } from '../ui/dom.js';
import { excerpt, sessionName } from '../ui/format.js';
import { toast } from '../ui/toast.js';
import { Composer } from './composer.js';
import { download } from './download.js';
import { entryView, queueView, unsentView, welcome } from './entries.js';
import { Follower } from './follower.js';
import { SessionPicker } from './session-picker.js';
import { Transcript } from './transcript.js';
import { isPending, Unsent } from './unsent.js';

const HISTORY_LIMIT = 500;

/** The chat view. It joins the open session's transcript to the gateway on one side and the page on the other. */
export class Chat {
  #connection;
  #isAdmin;
  #unsent;
  #picker;
  #composer = new Composer({ send: (draft) => this.#send(draft), stop: () => this.#abort() });
  #follower = new Follower(byId('scroller'), byId('latest'));
  #drafts = new Map();
  #redraw = oncePerFrame(() => this.#draw());
  #key = null;
  /** Null until the open session's history has come. */
  #transcript = null;
  #loadProblem = null;

  #actions = {
    cancel: ({ runId }) => this.#abort(runId),
    save: (file) => download(this.#connection, this.#key, file).catch((error) => toast(error.message)),
    retry: (item) => {
      this.#unsent.send(item);
      this.#composer.focus();
    },
    edit: (item) => {
      this.#unsent.remove(item);
      this.#composer.takeBack(item.request);
    },
  };

  constructor(connection, owner, isAdmin) {
    this.#connection = connection;
    this.#isAdmin = isAdmin;
    this.#picker = new SessionPicker(connection, () => this.#composer.focus());
    this.#unsent = new Unsent(connection, owner, {
      changed: this.#redraw,
      acknowledged: (request, answer) => this.#acknowledged(request, answer),
    });
    this.#apply('message.state', (state) => this.#transcript.stateChanged(state));
    this.#apply('run.activity', (activity) => this.#transcript.acted(activity));
    this.#apply('session.notice', (notice) => this.#transcript.noticed(notice));
    this.#apply('run.file', (sent) => this.#transcript.sentFile(sent));
    connection.on('run.question', (question) => this.#tellIfElsewhere(question));
    this.#apply('chat', (event) => this.#wrote(event));
    for (const event of ['message.state', 'session.idle', 'live.changed']) connection.on(event, this.#picker.refresh);
    connection.on('offline', this.#redraw);
  }

  open(key) {
    if (key === this.#key) return;
    const isFirst = this.#key === null;
    this.#drafts.set(this.#key, this.#composer.draft);
    this.#key = key;
    this.#transcript = this.#loadProblem = null;
    this.#composer.draft = this.#drafts.get(key) ?? {};
    this.#composer.focus();
    this.#picker.setCurrent(key);
    this.#follower.follow();
    this.#redraw();
    if (!isFirst) this.#load();
  }

  /** Catches up with a gateway that has just been reached, for the first time or again. */
  resume() {
    this.#load();
    this.#unsent.resend();
    this.#picker.refresh();
  }

  #apply(event, change) {
    this.#connection.on(event, (payload) => {
      if (payload.sessionKey !== this.#key || !this.#transcript) return;
      change(payload);
      this.#redraw();
    });
  }

  async #load() {
    const sessionKey = this.#key;
    try {
      // The admin would otherwise be sent every word of every session.
      if (this.#isAdmin) await this.#connection.call('sessions.subscribe', { sessionKeys: [sessionKey] });
      const history = await this.#connection.call('chat.history', { sessionKey, limit: HISTORY_LIMIT });
      if (sessionKey === this.#key) this.#loaded(history);
    } catch (error) {
      if (this.#transcript) reportUnlessOffline(error);
      else if (sessionKey === this.#key) this.#loadProblem = error.message;
    }
    this.#redraw();
  }

  #loaded({ sessionKey, settings, ...past }) {
    // An address may name the session in its short form, but events come under the long one.
    if (sessionKey !== this.#key) location.replace(linkTo({ session: sessionKey }));
    this.#transcript = new Transcript(past);
    for (const item of this.#unsent.of(sessionKey)) {
      if (item.isWithdrawn && !isPending(item) && this.#transcript.has(item.request.idempotencyKey)) this.#unsent.remove(item);
    }
    past.questions.forEach((question) => this.#tellIfElsewhere(question));
    this.#composer.setSessionMode(settings.mode.value);
  }

  /** A question shows as a notice in its own session. */
  #tellIfElsewhere({ sessionKey, forAdmin }) {
    if (forAdmin && this.#isAdmin && sessionKey !== this.#key) toast(`A question for an admin waits in ${sessionName(sessionKey)}.`);
  }

  #wrote(event) {
    this.#transcript.wrote(event);
    if (event.state === 'delta') return;
    if (event.message) byId('announcer').textContent = excerpt(event.message.content[0]?.text ?? '', 500);
    // A command may have changed the session's mode, or begun a fresh conversation.
    if (event.message?.command) this.#load();
  }

  #send(draft) {
    this.#unsent.add({ ...draft, sessionKey: this.#key });
    this.#follower.follow();
  }

  #acknowledged(request, { status }) {
    if (request.sessionKey !== this.#key) return;
    if (status === 'started') this.#transcript?.acknowledged(request);
    else this.#load();
  }

  /** Cancels one message or, without an id, stops the session. */
  async #abort(runId) {
    this.#composer.focus();
    const hadUnsent = !runId && this.#unsent.withdraw(this.#key);
    try {
      const { aborted, reason } = await this.#connection.call('chat.abort', { sessionKey: this.#key, runId });
      if (!aborted && !hadUnsent) toast(reason ?? 'Nothing of yours is running or waiting.');
    } catch (error) {
      toast(error.message);
    }
  }

  #draw() {
    const { run, queue = [] } = this.#transcript ?? {};
    // A message to an idle session waits for an instant. It stays in the transcript rather than flash up below it.
    const upNext = run || queue.length > 1 ? queue : [];
    document.title = `${sessionName(this.#key)} · Laneway`;
    render(byId('session-title'), sessionName(this.#key));
    render(byId('session-state'), run && badge('running'), upNext.length > 0 && badge('waiting', `${upNext.length} waiting`));
    this.#follower.around(() => {
      render(byId('transcript'), this.#entries(new Set(upNext)));
      render(byId('queue'), queueView(upNext, this.#actions));
    });
    this.#composer.setBusy(Boolean(run) || queue.length > 0 || this.#unsent.of(this.#key).some(isPending));
  }

  #entries(shownElsewhere) {
    const transcript = this.#transcript;
    const stored = (transcript?.inReadingOrder ?? []).filter((entry) => !shownElsewhere.has(entry));
    const unsent = this.#unsent.of(this.#key).filter(({ request }) => !transcript?.has(request.idempotencyKey));
    const entries = [
      ...stored.map((entry) => entryView(entry, this.#actions)),
      ...unsent.map((item) => unsentView(item, this.#connection.isOnline, this.#actions)),
    ];
    if (!transcript) return [h('p', { class: 'placeholder' }, this.#loadProblem ?? 'Loading…'), entries];
    if (entries.length === 0) return welcome();
    return [transcript.hasMore && h('p', { class: 'earlier' }, 'Earlier messages are not shown.'), entries];
  }
}
