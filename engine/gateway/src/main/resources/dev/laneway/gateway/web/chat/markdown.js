// marked turns the text into HTML, and DOMPurify keeps only what is listed here. Preact then draws the result, so that
// a reply which is still growing keeps its selection and its focus.

import DOMPurify from 'dompurify';
import { Marked, Tokenizer } from 'marked';
import { h } from 'preact';
import { codeBlock } from './code-block.js';

const SAFE_ADDRESS = /^(?:https?:\/\/|mailto:)/i;
const ALLOWED = {
  ALLOWED_TAGS: 'a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul'.split(' '),
  ALLOWED_ATTR: ['href', 'start', 'align', 'class'],
  ADD_URI_SAFE_ATTR: ['start', 'align'],
  ALLOWED_URI_REGEXP: SAFE_ADDRESS,
  RETURN_DOM_FRAGMENT: true,
};

/** Chinese and Japanese put no space after an address, so their punctuation has to end it. */
const BARE_ADDRESS = /^(?:https?:\/\/|www\.)[^\s<、。〈-】〔-〛！（），：；？“”]*/i;

/** Some texts take marked a time that grows with the square of their length, or nest without end. They stay plain. */
const MAX_LENGTH = 200_000;
const MAX_DEPTH = 32;
const TIME_LIMIT_MS = 500;
let deadline = 0;

function checkTime() {
  if (performance.now() > deadline) throw new RangeError('The text takes too long to read.');
}

// In marked's hooks, false asks for the usual behaviour and undefined says that there is no such token.
const marked = new Marked({
  breaks: true,
  extensions: ['block', 'inline'].map((level) => ({ name: `${level}-time`, level, tokenizer: checkTime })),
  tokenizer: {
    // What looks like HTML is read as any other text, so that Markdown within and after it still counts.
    html: () => undefined,
    tag: () => undefined,
    url(source) {
      const address = BARE_ADDRESS.exec(source);
      return address ? Tokenizer.prototype.url.call(this, address[0]) : false;
    },
  },
  renderer: {
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
    link(token) {
      return SAFE_ADDRESS.test(token.href) ? false : this.text({ text: token.raw });
    },
    // It is offered as a link: fetching it would tell a stranger's server what the model chose to put in its URL.
    image(token) {
      const text = `Image: ${token.text || token.href}`;
      return this.link({ ...token, text, tokens: [{ type: 'text', text }] });
    },
  },
});

/** Describes the text's elements. Unfinished text, as it is while it streams, is fine. */
export function markdown(text) {
  const plain = [h('p', { class: 'verbatim' }, text)];
  if (text.length > MAX_LENGTH) return plain;
  deadline = performance.now() + TIME_LIMIT_MS;
  try {
    return childrenOf(DOMPurify.sanitize(marked.parse(text), ALLOWED), 0);
  } catch {
    return plain;
  }
}

function childrenOf(parent, depth) {
  return [...parent.childNodes].map((node) => (node.localName && depth < MAX_DEPTH ? describe(node, depth) : node.textContent));
}

function describe(element, depth) {
  const tag = element.localName;
  if (tag === 'pre') {
    return codeBlock(element.textContent.replace(/\n$/, ''), element.firstElementChild?.className.replace('language-', ''));
  }
  const inside = childrenOf(element, depth + 1);
  if (tag === 'a') {
    const href = element.getAttribute('href');
    return href ? h('a', { href, title: href, target: '_blank', rel: 'noopener noreferrer' }, inside) : inside;
  }
  if (tag === 'table') return h('div', { class: 'scrolls', tabindex: 0 }, h('table', null, inside));
  // The page's own headings take the first two levels.
  if (/^h\d$/.test(tag)) return h(`h${Math.min(6, Number(tag[1]) + 2)}`, null, inside);
  if (tag === 'ol') return h(tag, { start: element.start }, inside);
  return h(tag, { 'data-align': element.getAttribute('align') }, inside);
}
