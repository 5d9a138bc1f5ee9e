const PROTOCOL = 4;
const HANDSHAKE_MS = 15_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;

/** A call got no answer, so nobody knows whether it took effect. */
export class Disconnected extends Error {
  constructor() {
    super('The gateway cannot be reached.');
  }
}

/**
 * The socket to the gateway, opened again whenever it is lost. Besides the gateway's events, listeners can get
 * `online` with the hello, `offline`, and `refused` with the error, after which it stops trying.
 */
export class Connection {
  #listeners = new Map();
  #calls = new Map();
  #lastId = 0;
  #token;
  #socket = null;
  #policy = null;
  #retryMs = FIRST_RETRY_MS;
  /** While there is a socket, gives it up if it stays silent. While there is none, opens the next. */
  #timer;

  get isOnline() {
    return this.#policy !== null;
  }

  /** Returns the function that ends the listening. */
  on(event, listener) {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
    return () => this.#listeners.set(event, this.#listeners.get(event).filter((other) => other !== listener));
  }

  open(token) {
    this.#token = token;
    this.reconnect();
  }

  reconnect() {
    this.close();
    const address = new URL('.', location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#expectTraffic();
  }

  /** Rejects with Disconnected, or with an Error that has the gateway's `message` and `retryable`. */
  call(method, params = {}) {
    return this.isOnline ? this.#request(method, params) : Promise.reject(new Disconnected());
  }

  #request(method, params) {
    const id = String(++this.#lastId);
    const frame = JSON.stringify({ type: 'req', id, method, params });
    // The gateway would close the socket on such a frame, and sending it again would close the next one.
    if (this.isOnline && new Blob([frame]).size > this.#policy.maxPayload) {
      return Promise.reject(new Error('This is more than the gateway takes in one message.'));
    }
    // On a socket that is closing, the call fails with the others once it has closed.
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(frame);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  #receive(frame) {
    this.#expectTraffic();
    if (frame.type === 'res') {
      const call = this.#calls.get(frame.id);
      this.#calls.delete(frame.id);
      if (frame.ok) call?.resolve(frame.payload);
      else call?.reject(Object.assign(new Error(frame.error.message), frame.error));
    } else if (frame.event === 'connect.challenge') {
      this.#greet();
    } else {
      this.#emit(frame.event, frame.payload);
    }
  }

  #greet() {
    const greeting = { minProtocol: PROTOCOL, maxProtocol: PROTOCOL, auth: { token: this.#token } };
    this.#request('connect', greeting).then(
      (hello) => {
        this.#policy = hello.policy;
        this.#retryMs = FIRST_RETRY_MS;
        this.#expectTraffic();
        this.#emit('online', hello);
      },
      (error) => {
        if (error.code === 'INVALID_REQUEST') {
          this.close();
          this.#emit('refused', error);
        }
      },
    );
  }

  /** A socket that died while the machine slept never closes. Only the missing ticks give it away. */
  #expectTraffic() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), this.isOnline ? 2.5 * this.#policy.tickIntervalMs : HANDSHAKE_MS);
  }

  #lose() {
    this.close();
    this.#timer = setTimeout(() => this.reconnect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.#emit('offline');
  }

  /** Closes the socket, and opens no other until it is asked to. */
  close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#policy = null;
    this.#calls.forEach((call) => call.reject(new Disconnected()));
    this.#calls.clear();
  }

  #emit(event, payload) {
    this.#listeners.get(event)?.forEach((listener) => listener(payload));
  }
}
