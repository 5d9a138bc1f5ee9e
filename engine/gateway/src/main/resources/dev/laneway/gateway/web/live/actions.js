// How the live view acts: every press ends in words that say what became of it.

import { createContext, h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Disconnected } from '../gateway/connection.js';
import { ActionButton } from '../ui/action-button.js';
import { toast } from '../ui/toast.js';

/** `{ act, ask }`, as `Acting` makes them. */
export const Actions = createContext(null);

/**
 * Gives its children two functions.
 *
 * `act(work)` runs `work(call)`, and shows the sentence that it returns or the reason why it failed. A press is never kept
 * for later: by the time that the gateway is back, nobody has seen the state that it would act on.
 *
 * `ask({ title, lines, choices })` opens a dialog. Each choice is `{ label, work }`.
 */
export function Acting({ connection, onActed, children }) {
  const [question, ask] = useState(null);
  const [actions] = useState(() => ({
    ask,
    async act(work) {
      if (!connection.isOnline) return toast('Not done: the gateway cannot be reached. Try again when it is back.');
      try {
        const sentence = await work((method, params) => connection.call(method, params));
        if (sentence) toast(sentence);
      } catch (error) {
        const isUnknown = error instanceof Disconnected;
        toast(isUnknown ? 'The connection was lost, so that may not have been done. Look when it is back.' : error.message);
      }
      onActed();
    },
  }));
  const close = () => ask((shown) => (shown === question ? null : shown));
  return h(
    Actions.Provider,
    { value: actions },
    children,
    question && h(Dialog, { key: question.title, question, close, act: actions.act }),
  );
}

function Dialog({ question: { title, lines, choices = [] }, close, act }) {
  const dialog = useRef(null);
  useLayoutEffect(() => dialog.current.showModal(), []);
  const dismiss = () => dialog.current.close();
  const choose = (work) => {
    dismiss();
    return act(work);
  };
  return h(
    'dialog',
    { ref: dialog, class: 'card', 'aria-labelledby': 'dialog-title', onClose: close },
    h('h2', { id: 'dialog-title' }, title),
    lines.filter(Boolean).map((line) => h('p', null, line)),
    h(
      'footer',
      null,
      // First, so that it takes the focus, and a second Enter changes nothing.
      h(ActionButton, { act: dismiss, class: '' }, choices.length > 0 ? 'Go back' : 'Close'),
      choices.map(({ label, work }) => h(ActionButton, { act: () => choose(work), class: 'grave' }, label)),
    ),
  );
}
