// marked reads the text, and its tokens become descriptions of elements. Its HTML is never used, so no text can become
// markup, and the only attributes are those that are named here.

import { Marked } from '../lib/marked.js';
import { h } from '../ui/dom.js';
import { codeBlock } from './code-block.js';

const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:'];
const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});/g;

/** Some texts take marked a time that grows with the square of their length, or nest without end. They stay plain. */
const MAX_LENGTH = 200_000;
const MAX_DEPTH = 32;
const TIME_LIMIT_MS = 500;
let deadline = 0;

function checkTime() {
  if (performance.now() > deadline) throw new RangeError('The text takes too long to read.');
}

const nothing = () => undefined;
const marked = new Marked({
  extensions: ['block', 'inline'].map((level) => ({ name: `${level}-time`, level, tokenizer: checkTime })),
  // What looks like HTML is read as any other text, so that Markdown within and after it still counts.
  tokenizer: { html: nothing, tag: nothing },
});

/** Describes the text's elements, for `render`. Unfinished text, as it is while it streams, is fine. */
export function markdown(text) {
  const plain = [h('p', null, text)];
  if (text.length > MAX_LENGTH) return plain;
  deadline = performance.now() + TIME_LIMIT_MS;
  try {
    return describe(marked.lexer(text), 0);
  } catch {
    return plain;
  }
}

function describe(tokens, depth) {
  checkTime();
  return tokens.map((token) => (depth > MAX_DEPTH ? token.raw : element(token, (inner) => describe(inner, depth + 1))));
}

function element(token, inside) {
  switch (token.type) {
    case 'space':
    case 'def':
      return null;
    case 'paragraph':
      return h('p', null, inside(token.tokens));
    case 'text':
      return token.tokens ? h('p', null, inside(token.tokens)) : decoded(token.text);
    case 'escape':
      return token.text;
    case 'heading':
      return h(`h${Math.min(6, token.depth + 2)}`, null, inside(token.tokens));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, inside(token.tokens));
    case 'hr':
    case 'br':
      return h(token.type);
    case 'code':
      return codeBlock(token.text, token.lang);
    case 'codespan':
      return h('code', null, token.text);
    case 'list':
      return h(token.ordered ? 'ol' : 'ul', { start: token.ordered && token.start }, inside(token.items));
    case 'list_item':
      return h('li', null, inside(token.tokens));
    case 'checkbox':
      return h('span', { class: 'tick' }, token.checked ? '☑' : '☐');
    case 'table':
      return table(token, inside);
    case 'link':
      return link(token, inside(token.tokens));
    case 'image':
      // It is offered as a link: fetching it would tell a stranger's server what the model chose to put in its URL.
      return link(token, ['Image: ', token.text || token.href]);
    default:
      return token.raw;
  }
}

function table({ header, rows, align }, inside) {
  const row = (tag, cells) => h('tr', null, cells.map((cell, at) => h(tag, { 'data-align': align[at] }, inside(cell.tokens))));
  const body = h('tbody', null, rows.map((cells) => row('td', cells)));
  return h('div', { class: 'scrolls', tabindex: 0 }, h('table', null, h('thead', null, row('th', header)), body));
}

function link(token, label) {
  const address = decoded(token.href);
  if (!URL.canParse(address) || !SAFE_PROTOCOLS.includes(new URL(address).protocol)) return token.raw;
  const { href } = new URL(address);
  return h('a', { href, title: href, target: '_blank', rel: 'noopener noreferrer' }, label);
}

/** marked leaves entities to the browser. What is parsed here is one entity, which can hold no tag. */
function decoded(text) {
  return text.replace(ENTITY, (entity) => {
    checkTime();
    return new DOMParser().parseFromString(`<body>${entity}`, 'text/html').body.textContent;
  });
}
