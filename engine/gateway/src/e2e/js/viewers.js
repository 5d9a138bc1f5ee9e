// For ModelPropertyTest: the page's own model and connection, with no view, and with a cable that can be pulled.
async ({ tokens, keys }) => {
  const { Connection } = await import('/gateway/connection.js');
  const { Conversation } = await import('/model/conversation.js');
  const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

  let lastSocket;
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      lastSocket = this;
    }
  };

  class Cable extends Connection {
    isPulled = false;

    reconnect() {
      if (this.isPulled) return;
      super.reconnect();
      this.socket = lastSocket;
    }

    /** Whatever is on its way is lost, in either direction. */
    pull() {
      this.isPulled = true;
      this.socket.onclose?.();
    }

    plugIn() {
      this.isPulled = false;
      if (!this.isOnline) this.reconnect();
    }
  }

  class Viewer {
    constructor(who, stored = 'null') {
      Object.assign(this, { who, stored, cable: new Cable() });
      this.model = new Conversation(this.cable, {
        stored: { read: () => JSON.parse(this.stored), write: (value) => Boolean((this.stored = JSON.stringify(value))) },
        changed: () => {},
        told: () => {},
      });
      this.model.open(keys[who]);
      this.cable.open(tokens[who]);
    }

    /** As a reload does it: nothing but the storage is left. */
    close() {
      const { stored } = this;
      this.cable.pull();
      this.model.forget();
      return stored;
    }

    get shown() {
      const { rows, queue, mode, isBusy, isRunning, seen, questionsElsewhere } = this.model;
      return JSON.stringify({ rows, queue, mode, isBusy, isRunning, seen, questionsElsewhere }, null, 1);
    }

    /** Loads older pages on the way. */
    get isAtRest() {
      const { model } = this;
      model.loadOlder();
      const isUnderWay = (row) => row.state === 'sending' || row.isCancelling || row.canRetry;
      return this.cable.isOnline && model.isLoaded && !model.hasOlder && !model.isStopping && ![...model.rows, ...model.queue].some(isUnderWay);
    }
  }

  const viewers = tokens.map((token, who) => new Viewer(who));
  const pick = (rows, n) => rows[n % rows.length];
  const moves = {
    send: ({ model }, n, text) => model.send({ message: text }),
    stop: ({ model }) => model.stop(),
    cancel: ({ model }, n) => {
      const row = pick([...model.rows, ...model.queue].filter((each) => each.canCancel), n);
      if (row) model.cancel(row);
    },
    answer: ({ model }, n) => {
      const row = model.rows.find((each) => each.canAnswer);
      if (row) model.answer(row, pick(['approve', 'deny'], n));
    },
    pull: ({ cable }) => cable.pull(),
    plugIn: ({ cable }) => cable.plugIn(),
    reload: (viewer) => (viewers[viewer.who] = new Viewer(viewer.who, viewer.close())),
  };

  window.move = ({ name, who, n, text }) => void moves[name](viewers[who], n, text);

  /** For each viewer, what it shows and what a page shows that is loaded now; null while it still has something to send. */
  window.compare = () =>
    Promise.all(
      viewers.map(async (viewer) => {
        if (!viewer.isAtRest) return null;
        const fresh = new Viewer(viewer.who, viewer.stored);
        for (let tries = 0; !fresh.isAtRest && tries < 1000; tries++) await pause();
        const pair = [viewer.shown, fresh.shown];
        fresh.close();
        return pair;
      }),
    );
}
