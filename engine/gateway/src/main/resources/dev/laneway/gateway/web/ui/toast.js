import { h, render } from 'preact';

const SHOWN_MS = 6000;
let timer;

/** Says something briefly, without taking focus. */
export function toast(text) {
  const place = document.getElementById('toast');
  render(h('p', null, text), place);
  clearTimeout(timer);
  timer = setTimeout(() => render(null, place), SHOWN_MS);
}
