// WebSockets to MQTT brokers, as streams of bytes for src/transport/browser/stream.c.

/** The values of vni_stream_state. */
const [CLOSED, CONNECTING, OPEN] = [0, 1, 2];
/** What can come of an address. */
const [CREATED, MALFORMED, INSECURE] = [0, 1, 2];
/** Room for a burst of a save. More would only grow stale. */
const MAX_UNSENT_BYTES = 256 << 10;
/** A stream cannot skip bytes, so past these it starts anew. */
const MAX_UNREAD_BYTES = 4 << 20;
const MAX_UNREAD_PIECES = 1 << 15;

class Stream {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Uint8Array[]} */
  #pieces = [];
  #unread = 0;

  /** @param {string} address */
  constructor(address) {
    this.address = address;
  }

  connect() {
    this.close();
    try {
      this.#socket = new WebSocket(this.address, "mqtt");
    } catch {
      return; // the browser forbids that address, which is then as good as unreachable
    }
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => {
      if (!(data instanceof ArrayBuffer)) return this.close();
      this.#unread += data.byteLength;
      this.#pieces.push(new Uint8Array(data));
      if (this.#unread > MAX_UNREAD_BYTES || this.#pieces.length > MAX_UNREAD_PIECES) this.close();
    };
  }

  /** The browser still sends what was written. */
  close() {
    if (this.#socket) this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = undefined;
    this.#pieces = [];
    this.#unread = 0;
  }

  get state() {
    // A broker that refuses says so and hangs up, and that must still be read.
    if (this.#unread > 0 || this.#socket?.readyState === WebSocket.OPEN) return OPEN;
    return this.#socket?.readyState === WebSocket.CONNECTING ? CONNECTING : CLOSED;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  write(bytes) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN || socket.bufferedAmount > MAX_UNSENT_BYTES) return false;
    socket.send(bytes);
    return true;
  }

  /** @param {Uint8Array} room */
  read(room) {
    let size = 0;
    while (size < room.length && this.#pieces.length > 0) {
      const part = this.#pieces[0].subarray(0, room.length - size);
      room.set(part, size);
      size += part.length;
      if (part.length === this.#pieces[0].length) this.#pieces.shift();
      else this.#pieces[0] = this.#pieces[0].subarray(part.length);
    }
    this.#unread -= size;
    return size;
  }
}

/** @extends {Map<number, Stream>} */
export class Streams extends Map {
  /**
   * @param {number} id
   * @param {string} address
   */
  create(id, address) {
    const [, scheme, host] = /^(wss?):\/\/(\[[^\]]+\]|[^/:]+)/i.exec(address.toLowerCase()) ?? [];
    if (!scheme) return MALFORMED;
    const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(host);
    if (scheme === "ws" && location.protocol === "https:" && !isLocal) return INSECURE;
    this.set(id, new Stream(address));
    return CREATED;
  }

  /** @param {number} id */
  destroy(id) {
    this.get(id)?.close();
    this.delete(id);
  }
}
