const FULL_KEY = /^agent:([^:]+):(.+)$/s;

/** A key's `agent`, and the session's `name` under that agent. */
export function partsOf(key) {
  const [, agent = 'main', name = key] = FULL_KEY.exec(key) ?? [];
  return { agent, name };
}
