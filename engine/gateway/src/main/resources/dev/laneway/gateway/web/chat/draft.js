import { Stored } from '../ui/storage.js';
import { readAttachment } from './attachment.js';

/** The message that is being written in one session. It lasts as long as the tab. */
export class Draft {
  message;
  /** Empty for the session's own mode. */
  queueMode;
  attachments;
  /** Why files that were just offered were not taken. */
  problems = [];
  /** Settles when every file that was offered has been read or refused. */
  reading = Promise.resolve();

  // Files are stored apart, so that a keystroke does not write megabytes.
  #words;
  #files;
  #areWordsStored = true;
  #areFilesStored = true;
  #changed;

  constructor(name, changed) {
    this.#words = new Stored('sessionStorage', `draft.${name}`);
    this.#files = new Stored('sessionStorage', `files.${name}`);
    this.#changed = changed;
    ({ message: this.message = '', queueMode: this.queueMode = '' } = this.#words.read() ?? {});
    this.attachments = this.#files.read() ?? [];
  }

  get isStored() {
    return this.#areWordsStored && this.#areFilesStored;
  }

  write({ message = this.message, queueMode = this.queueMode }) {
    Object.assign(this, { message, queueMode });
    const isBlank = message === '' && queueMode === '';
    this.#areWordsStored = this.#words?.write(isBlank ? null : { message, queueMode }) || message === '';
  }

  attach(files) {
    this.problems = [];
    for (const file of files) {
      this.reading = this.reading
        .then(async () => {
          const attachment = await readAttachment(file, this.attachments);
          this.#setFiles([...this.attachments, attachment]);
        })
        .catch((error) => {
          this.problems = [...this.problems, error.message];
          this.#changed();
        });
    }
  }

  detach(attachment) {
    this.problems = [];
    this.#setFiles(this.attachments.filter((other) => other !== attachment));
  }

  /** Empties the draft, and returns it as parameters of `chat.send`. Returns null if there is nothing to send. */
  take() {
    const { message, queueMode, attachments } = this;
    if (message.trim() === '' && attachments.length === 0) return null;
    this.problems = [];
    this.write({ message: '' });
    this.#setFiles([]);
    return { message, attachments, queueMode: queueMode || undefined };
  }

  /** Takes a message back for editing, ahead of whatever has been typed since. */
  takeBack({ message, attachments = [] }) {
    this.write({ message: [message, this.message].filter(Boolean).join('\n') });
    this.#setFiles([...attachments, ...this.attachments]);
  }

  /** Stores nothing more, not even a file that is still being read. */
  forget() {
    this.#words = this.#files = null;
  }

  #setFiles(attachments) {
    this.attachments = attachments;
    this.#areFilesStored = this.#files?.write(attachments.length > 0 ? attachments : null) || attachments.length === 0;
    this.#changed();
  }
}
