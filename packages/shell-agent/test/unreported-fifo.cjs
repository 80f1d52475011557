// Preloaded into the agent, it stands for macOS at its worst: the event loop never reports a FIFO as readable.
const { fstatSync } = require("node:fs");
const { Socket } = require("node:net");

Object.defineProperty(process, "platform", { value: "darwin" });
const read = Socket.prototype._read;
Socket.prototype._read = function (size) {
  if (!(this._handle?.fd > 2 && fstatSync(this._handle.fd).isFIFO())) read.call(this, size);
};
