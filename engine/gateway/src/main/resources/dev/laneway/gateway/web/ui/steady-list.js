// A list whose rows do not move under the pointer, so that a click reaches the row at which it was aimed.

import { cloneElement, createContext, h } from 'preact';
import { useEffect, useReducer, useRef } from 'preact/hooks';

/** For this long after the pointer has moved or pressed in one list, the others stand still too: they would push it. */
const AIMING_MS = 1500;

/** True within a row that is shown only to keep its place. */
export const Gone = createContext(false);

const redraws = new Set();
let pointedAt = null;
let isAiming = false;
let timer;

function point(list, aiming) {
  const isReleased = (pointedAt && list !== pointedAt) || (isAiming && !aiming);
  pointedAt = list;
  isAiming = aiming;
  if (isReleased) redraws.forEach((redraw) => redraw());
}

function follow({ type, target, pointerType }) {
  const list = target.closest?.('.steady') ?? null;
  if (list) {
    clearTimeout(timer);
    // A finger does not rest anywhere once it is lifted.
    timer = setTimeout(() => point(pointerType === 'touch' ? null : pointedAt, false), AIMING_MS);
  }
  point(list, list !== null || (isAiming && type === 'pointermove'));
}

addEventListener('pointermove', follow, true);
addEventListener('pointerdown', follow, true);
addEventListener('keydown', () => point(null, false), true);
document.documentElement.addEventListener('pointerleave', () => point(null, false));

/**
 * While the pointer is over it, rows keep their order, new ones join at the end, and one that has left `items` stays,
 * struck out. Give it a new `key` when it starts to list something else.
 *
 * @param keyOf names an item
 * @param row describes an item as one element, such as an `li`
 * @param empty is shown in place of a list without rows
 * @param growsUp says that a new row would push the others, as it does in a list that stands on its lower edge
 */
export function SteadyList({ items, keyOf, row, empty = null, growsUp = false, tag = 'ul', ...attributes }) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const element = useRef(null);
  const shown = useRef(null);
  useEffect(() => {
    redraws.add(redraw);
    return () => redraws.delete(redraw);
  }, []);

  const wanted = new Map(items.map((item) => [keyOf(item), item]));
  const isPointedAt = pointedAt !== null && pointedAt === element.current;
  if (shown.current && (isPointedAt || isAiming)) {
    // The bound keeps a pointer that rests here for hours from collecting every row that ever passed.
    const mayGrow = isPointedAt && !(growsUp && isAiming) && shown.current.size < 2 * wanted.size + 20;
    for (const [key, item] of wanted) if (mayGrow || shown.current.has(key)) shown.current.set(key, item);
  } else {
    shown.current = wanted;
  }
  if (shown.current.size === 0) return empty;

  const rows = [...shown.current].map(([key, item]) => {
    const isGone = !wanted.has(key);
    const drawn = row(item);
    const marked = isGone ? cloneElement(drawn, { class: `${drawn.props.class ?? ''} gone` }) : drawn;
    return h(Gone.Provider, { key, value: isGone }, marked);
  });
  return h(tag, { ...attributes, class: `steady ${attributes.class ?? ''}`, ref: element }, rows);
}
