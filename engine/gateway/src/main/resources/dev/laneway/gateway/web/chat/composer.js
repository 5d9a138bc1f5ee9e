import { h } from 'preact';
import { useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { ActionButton } from '../ui/action-button.js';
import { icon, iconButton } from '../ui/icons.js';
import { FileChip } from './files.js';
import { MODES } from './modes.js';

const hasTouchKeyboard = matchMedia('(pointer: coarse)');

/** Does nothing on a phone, where it would cover half of the page with a keyboard that nobody asked for. */
export function focusComposer() {
  if (!hasTouchKeyboard.matches) document.getElementById('text')?.focus();
}

/**
 * The box in which a message is written, with its files, its mode, Send and Stop.
 *
 * @param stop is absent while there is nothing to stop
 */
export function Composer({ draft, sessionMode, send, stop, isStopping }) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const box = useRef();
  const chooser = useRef();
  useLayoutEffect(focusComposer, [draft]);
  useLayoutEffect(() => fit(box.current), [draft.message]);

  const write = (changes) => {
    draft.write(changes);
    redraw();
  };
  const submit = async (event) => {
    event.preventDefault();
    focusComposer();
    const { problems } = draft;
    await draft.reading;
    // A message does not go without a file unless its writer has seen that the file was refused.
    if (draft.problems === problems) send();
    redraw();
  };
  const onKeyDown = (event) => {
    // Safari ends a composition before the key that ends it goes down, and marks that key only by this code.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === 'Enter' && !event.shiftKey && !hasTouchKeyboard.matches) submit(event);
    else if (event.key === 'Escape' && !event.repeat) stop?.();
  };
  const onPaste = ({ clipboardData }) => {
    // Office programs put a picture of the copied text beside the text itself.
    if (!clipboardData.types.includes('text/plain')) draft.attach(clipboardData.files);
  };
  const onChosen = ({ target }) => {
    draft.attach(target.files);
    target.value = '';
  };

  return h(
    'form',
    { id: 'composer', onSubmit: submit },
    h('div', { id: 'file-problems', class: 'problem', role: 'alert' }, draft.problems.map((text) => h('p', null, text))),
    draft.attachments.length > 0 && attached(draft),
    h('textarea', {
      id: 'text',
      ref: box,
      rows: 1,
      dir: 'auto',
      value: draft.message,
      placeholder: 'Write a message, or /help',
      'aria-label': 'Message',
      'aria-describedby': 'mode-hint',
      onInput: ({ target }) => write({ message: target.value }),
      onKeyDown,
      onPaste,
    }),
    h(
      'div',
      { class: 'tools' },
      iconButton('attach', 'Attach files', { onClick: () => chooser.current.click() }),
      h('input', { id: 'files', ref: chooser, type: 'file', multiple: true, hidden: true, onChange: onChosen }),
      modePicker(draft.queueMode, sessionMode, (queueMode) => write({ queueMode })),
      stop && stopButton(stop, isStopping),
      iconButton('send', 'Send', { type: 'submit', class: 'primary square' }),
    ),
  );
}

/** The box's parent keeps its height meanwhile, or the conversation above would grow for a moment and lose its scroll. */
function fit(box) {
  const form = box.parentElement;
  form.style.minHeight = `${form.offsetHeight}px`;
  box.style.height = '';
  if (box.value !== '') box.style.height = `${box.scrollHeight}px`;
  form.style.minHeight = '';
}

function attached(draft) {
  const chip = (file) => {
    const act = () => {
      draft.detach(file);
      focusComposer();
    };
    const remove = h(ActionButton, { act, class: 'quiet small', 'aria-label': `Remove ${file.fileName}` }, icon('close'));
    return h(FileChip, { key: file, file }, remove);
  };
  return h('ul', { id: 'attachments', 'aria-label': 'Attached files' }, draft.attachments.map(chip));
}

function modePicker(value, sessionMode, pick) {
  return [
    h(
      'select',
      { id: 'mode', value, 'aria-label': 'Mode', 'aria-describedby': 'mode-hint', onChange: ({ target }) => pick(target.value) },
      h('option', { value: '' }, sessionMode ? `Default (${sessionMode})` : 'Default'),
      Object.entries(MODES).map(([mode, { label }]) => h('option', { value: mode }, label)),
    ),
    h('span', { id: 'mode-hint', class: 'clipped' }, MODES[value || sessionMode]?.effect),
  ];
}

function stopButton(act, isStopping) {
  const title = 'Stop the run and cancel your waiting messages (Esc)';
  return h(ActionButton, { id: 'stop', class: 'danger', title, act }, icon('stop'), isStopping ? 'Stopping…' : 'Stop');
}
