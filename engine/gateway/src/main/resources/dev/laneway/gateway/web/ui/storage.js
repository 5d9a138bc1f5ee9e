/** One JSON value in the browser's storage. A browser may refuse storage or run out of it; the page works without. */
export class Stored {
  #area;
  #key;

  /** @param area 'sessionStorage' for this tab alone, or 'localStorage' */
  constructor(area, name) {
    this.#area = area;
    this.#key = `laneway.${name}`;
  }

  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.#key));
    } catch {
      return null;
    }
  }

  /** Returns whether the value was kept. The older value goes either way, so that nothing stale is read back. */
  write(value) {
    try {
      window[this.#area].removeItem(this.#key);
      if (value !== null) window[this.#area].setItem(this.#key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** Removes all that the page has stored for this tab. */
export function forgetTab() {
  try {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith('laneway.'));
    keys.forEach((key) => sessionStorage.removeItem(key));
  } catch {
    // A browser that refuses storage has stored nothing.
  }
}
