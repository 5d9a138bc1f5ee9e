import { useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';

/** Returns a function that has the component drawn again. Any number of calls within one frame draw it once. */
export function useRedraw() {
  const [, draw] = useReducer((count) => count + 1, 0);
  return useState(() => {
    let isDue = false;
    return () => {
      if (isDue) return;
      isDue = true;
      requestAnimationFrame(() => {
        isDue = false;
        draw();
      });
    };
  })[0];
}

/** Listens to these events of the connection for as long as the component is shown. */
export function useEvents(connection, events, listener) {
  const latest = useRef();
  latest.current = listener;
  useLayoutEffect(() => {
    const stops = events.map((event) => connection.on(event, (payload) => latest.current(payload)));
    return () => stops.forEach((stop) => stop());
  }, [connection, events.join()]);
}
