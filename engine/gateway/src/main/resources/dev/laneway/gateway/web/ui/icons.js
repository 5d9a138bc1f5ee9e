import { h } from 'preact';

/** One of the drawings at the top of index.html. It is decoration: the text or label beside it carries the meaning. */
export function icon(name) {
  return h('svg', { class: 'icon', 'aria-hidden': 'true' }, h('use', { href: `#icon-${name}` }));
}

/** A button that shows only an icon. */
export function iconButton(name, label, attributes) {
  return h('button', { type: 'button', class: 'quiet square', 'aria-label': label, title: label, ...attributes }, icon(name));
}
