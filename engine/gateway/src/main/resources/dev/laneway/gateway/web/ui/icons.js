import { h } from 'preact';

/** One of the drawings at the top of index.html. It is decoration: the text or label beside it carries the meaning. */
export function icon(name) {
  return h('svg', { class: 'icon', 'aria-hidden': 'true' }, h('use', { href: `#icon-${name}` }));
}
