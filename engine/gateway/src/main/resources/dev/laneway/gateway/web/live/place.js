// The live view's own part of the URL: a tab, and the session or message that is open in it.

import { useEffect, useState } from 'preact/hooks';
import { linkTo } from '../ui/address.js';

function read() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { tab: fragment.get('tab'), item: fragment.get('item') };
}

export function linkToTab(tab, item) {
  return `${linkTo({ view: 'live' })}&${new URLSearchParams(item === undefined ? { tab } : { tab, item })}`;
}

export function usePlace() {
  const [place, setPlace] = useState(read);
  useEffect(() => {
    const follow = () => setPlace(read());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return place;
}
