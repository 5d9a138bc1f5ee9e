import { byId, h, render } from '../ui/dom.js';
import { Attachments } from './attachments.js';
import { MODES } from './modes.js';

const hasTouchKeyboard = matchMedia('(pointer: coarse)');

/** The box in which a message is written, with its files, its mode, Send and Stop. */
export class Composer {
  #text = byId('text');
  #mode = byId('mode');
  #stop = byId('stop');
  #attachments = new Attachments(byId('attachments'), byId('files').accept.split(','), () => this.focus());
  #sessionMode = null;
  #actions;

  /** @param actions has `send(draft)` and `stop()` */
  constructor(actions) {
    this.#actions = actions;
    byId('composer').onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
    this.#stop.onclick = actions.stop;
    this.#mode.onchange = () => this.#drawModes();
    this.#text.oninput = () => this.#fit();
    this.#text.onkeydown = (event) => this.#pressed(event);
    this.#acceptFiles();
    this.#drawModes();
  }

  /** `{ message, attachments, queueMode? }`, as `chat.send` names them. */
  get draft() {
    return { message: this.#text.value, attachments: this.#attachments.all, queueMode: this.#mode.value || undefined };
  }

  set draft({ message = '', attachments = [], queueMode = '' }) {
    this.#text.value = message;
    this.#attachments.all = attachments;
    this.#mode.value = queueMode;
    this.#drawModes();
    this.#fit();
  }

  /** Takes a message back for editing, ahead of whatever has been typed since. */
  takeBack({ message, attachments }) {
    const typed = this.draft;
    const joined = [message, typed.message].filter(Boolean).join('\n');
    this.draft = { ...typed, message: joined, attachments: [...attachments, ...typed.attachments] };
    this.focus();
  }

  setSessionMode(mode) {
    this.#sessionMode = mode;
    this.#drawModes();
  }

  setBusy(isBusy) {
    if (!isBusy && document.activeElement === this.#stop) this.focus();
    this.#stop.hidden = !isBusy;
  }

  /** On a phone, focus would cover half of the page with a keyboard that nobody asked for. */
  focus() {
    if (!hasTouchKeyboard.matches) this.#text.focus();
  }

  #pressed(event) {
    if (event.isComposing) return;
    if (event.key === 'Enter' && !event.shiftKey && !hasTouchKeyboard.matches) {
      event.preventDefault();
      this.#send();
    } else if (event.key === 'Escape' && !this.#stop.hidden) {
      this.#actions.stop();
    }
  }

  #send() {
    const draft = this.draft;
    if (draft.message.trim() !== '' || draft.attachments.length > 0) {
      this.draft = { queueMode: draft.queueMode };
      this.#actions.send(draft);
    }
    this.focus();
  }

  #acceptFiles() {
    const chooser = byId('files');
    byId('attach').onclick = () => chooser.click();
    chooser.onchange = () => {
      this.#attachments.add(chooser.files);
      chooser.value = '';
    };
    this.#text.onpaste = ({ clipboardData }) => {
      // Office programs put a picture of the copied text beside the text itself.
      if (!clipboardData.types.includes('text/plain')) this.#attachments.add(clipboardData.files);
    };
    byId('conversation').ondragover = byId('conversation').ondrop = (event) => {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') this.#attachments.add(event.dataTransfer.files);
    };
  }

  #fit() {
    this.#text.style.height = '';
    if (this.#text.value !== '') this.#text.style.height = `${this.#text.scrollHeight}px`;
  }

  #drawModes() {
    render(
      this.#mode,
      h('option', { value: '' }, this.#sessionMode ? `Default (${this.#sessionMode})` : 'Default'),
      Object.entries(MODES).map(([value, { label }]) => h('option', { value }, label)),
    );
    byId('mode-hint').textContent = MODES[this.#mode.value || this.#sessionMode]?.effect ?? '';
  }
}
