import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ActionButton } from '../ui/action-button.js';
import { badge } from '../ui/badge.js';
import { moment } from '../ui/format.js';
import { codeBlock } from './code-block.js';

/** A new question may appear where the pointer was aimed at something else, so its buttons wait to be seen. */
const UNSEEN_MS = 600;

/** An open question. Its texts are plain, and its details are shown whole. */
export function Question({ row, answer }) {
  const { text, details, choices, forAdmin, expiresAt } = row.question;
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), UNSEEN_MS);
    return () => clearTimeout(timer);
  }, []);

  const button = (label, value, look = '') =>
    h(ActionButton, { class: look, disabled: !isSeen || row.isAnswering, act: () => answer(row, value) }, label);
  const buttons = choices?.length
    ? [...choices.map((choice, index) => button(choice, index + 1)), button('None of these', 'deny', 'quiet')]
    : [button('Approve', 'approve', 'primary'), button('Deny', 'deny')];
  return h(
    'article',
    { class: 'message question' },
    h(
      'header',
      null,
      badge('waiting', forAdmin ? 'question for an admin' : 'question'),
      h('span', null, row.isAnswering ? 'Your answer is on its way' : `Open until ${moment(expiresAt)}`),
    ),
    h('p', { class: 'verbatim', dir: 'auto' }, text),
    details && h('div', { class: 'markdown' }, codeBlock(details)),
    row.canAnswer || row.isAnswering
      ? h('div', { class: 'actions', role: 'group', 'aria-label': 'Answers' }, buttons)
      : h('footer', null, forAdmin ? 'Only an admin can answer.' : 'Only the person who asked, or an admin, can answer.'),
  );
}
