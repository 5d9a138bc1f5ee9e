import { h } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Gone } from './steady-list.js';

/**
 * A button that acts once, and on what the person saw. It calls the `act` that it had when the press began, ignores the
 * second click of a double click, and rests until a promise that `act` returns has settled. If it vanishes while it has
 * the focus, the nearest ancestor with a `tabindex` takes that, so that the keyboard keeps its place.
 */
export function ActionButton({ act, disabled, children, ...attributes }) {
  const [isBusy, setBusy] = useState(false);
  const isOff = useContext(Gone) || isBusy || disabled;
  const button = useRef(null);
  const pressed = useRef(null);
  useLayoutEffect(() => {
    const element = button.current;
    return () => {
      if (document.activeElement === element) element.parentElement.closest('[tabindex]')?.focus({ preventScroll: true });
    };
  }, []);

  const onClick = async ({ detail: clicks }) => {
    const seen = (clicks > 0 && pressed.current) || act;
    pressed.current = null;
    if (isOff || clicks > 1) return;
    setBusy(true);
    try {
      await seen();
    } finally {
      setBusy(false);
    }
  };
  const onPointerDown = () => (pressed.current = act);
  const behaviour = { ref: button, 'aria-disabled': isOff || undefined, onClick, onPointerDown };
  return h('button', { type: 'button', class: 'small', ...attributes, ...behaviour }, children);
}
