// Makes a Node.js server listen on loopback alone, and print its port. server-everything has no setting for either.
const { Server } = require("node:net");

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ready) {
  this.once("listening", () => console.log(`port ${this.address().port}`));
  return listen.call(this, Number(port), "127.0.0.1", ready);
};
