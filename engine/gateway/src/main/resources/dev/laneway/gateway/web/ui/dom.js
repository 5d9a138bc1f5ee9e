// For the views that are not yet components.

import { Fragment, h as describe, render as draw } from 'preact';

export function h(tag, attributes, ...children) {
  const { vars, ...rest } = attributes ?? {};
  const style = vars && Object.fromEntries(Object.entries(vars).map(([name, value]) => [`--${name}`, value]));
  const present = Object.entries({ ...rest, style }).filter(([, value]) => value !== false);
  return describe(tag, Object.fromEntries(present), ...children);
}

export function render(parent, ...children) {
  draw(describe(Fragment, null, ...children), parent);
}

export function oncePerFrame(work) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      work();
    });
  };
}

export function byId(id) {
  return document.getElementById(id);
}
