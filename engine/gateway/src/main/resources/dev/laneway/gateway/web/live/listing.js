import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { Disconnected } from '../gateway/connection.js';
import { refresher } from '../gateway/refresher.js';

const PAUSE_MS = 750;
/** Some things change without an event, such as a jar or the configuration file. */
const QUIET_MS = 2000;

/** `{ connection, actions }`, where `actions` counts this page's own, after each of which every listing is loaded at once. */
export const Source = createContext(null);

/** `{ status, now, tasks }`: what every panel may need. `now` is by the gateway's clock. */
export const Situation = createContext(null);

/**
 * Keeps a method's answer up to date for as long as the component is shown. It holds only the latest answer and has one
 * call under way, so neither its memory nor its work grows with the number of events.
 *
 * @param params null to ask for nothing
 * @returns `answer`; `problem`, if the last call was refused; and `asked`, which names the parameters that were answered
 */
export function useListing(method, params = {}, pauseMs = PAUSE_MS) {
  const { connection, actions } = useContext(Source);
  const [listing, setListing] = useState({});
  const asked = JSON.stringify(params);

  useLayoutEffect(() => {
    if (params === null) return setListing({});
    let isShown = true;
    let quiet;
    const load = async () => {
      if (!isShown) return;
      clearTimeout(quiet);
      try {
        const answer = await connection.call(method, params);
        if (isShown) setListing({ answer, asked, loadedAt: performance.now() });
      } catch (error) {
        if (isShown && !(error instanceof Disconnected)) setListing((last) => ({ ...last, problem: error.message }));
      }
      if (isShown) quiet = setTimeout(refresh, QUIET_MS);
    };
    // The first load answers a click, so it does not wait for the next frame as a refresh does.
    const begun = [load()];
    const refresh = refresher(() => begun.pop() ?? load(), pauseMs);
    const stops = ['online', 'live.changed'].map((event) => connection.on(event, refresh));
    refresh();
    return () => {
      isShown = false;
      clearTimeout(quiet);
      stops.forEach((stop) => stop());
    };
  }, [connection, method, asked, actions]);
  return listing;
}
