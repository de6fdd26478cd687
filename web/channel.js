// One attempt at a WebRTC data channel to a peer. The guest offers, and the host answers.

/** VNI_MAX_SEALED in src/transport/seal/wire.h. */
const MAX_PACKET = 1125;
const MAX_UNREAD_PACKETS = 256;
const MAX_CANDIDATES = 24;
/** Milliseconds. A browser queues even unreliable messages in an outage, and they would come stale. */
const BACKED_UP_AFTER = 100;
/** Milliseconds that a closed channel has to send what waits. */
const LINGER = 1000;

/**
 * What the two sides tell each other. Any may be lost or repeated.
 * @typedef {object} Signal
 * @property {number} attempt counts up from 1, by the guest
 * @property {boolean} [invite] from the host: this attempt is to be followed by another
 * @property {string} [sdp] the offer or the answer
 * @property {RTCIceCandidateInit} [candidate]
 */

export class Channel {
  started = performance.now();
  /** @type {Signal[]} All that this side has said. */
  signals = [];
  /** @type {Uint8Array[]} */
  unread = [];
  #connection;
  #channel;
  #say;
  #lastClear = 0;
  #hasDescription = false;
  /** @type {Set<unknown>} */
  #candidates = new Set();

  /**
   * @param {number} attempt
   * @param {boolean} isHost
   * @param {RTCIceServer[]} iceServers
   * @param {(signal: Signal) => void} say
   */
  constructor(attempt, isHost, iceServers, say) {
    this.attempt = attempt;
    this.isHost = isHost;
    this.#say = say;
    this.#connection = new RTCPeerConnection({ iceServers });
    this.#connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.#add({ attempt, candidate: candidate.toJSON() });
    };
    const unreliable = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
    this.#channel = this.#connection.createDataChannel("game", unreliable);
    this.#channel.binaryType = "arraybuffer";
    this.#channel.onmessage = ({ data }) => {
      if (!(data instanceof ArrayBuffer) || data.byteLength === 0 || data.byteLength > MAX_PACKET) return;
      if (this.unread.push(new Uint8Array(data)) > MAX_UNREAD_PACKETS) this.unread.shift();
    };
    if (!isHost) this.#describe(this.#connection.createOffer());
  }

  /** @param {Signal} signal */
  #add(signal) {
    if (this.signals.length > MAX_CANDIDATES) return;
    this.signals.push(signal);
    this.#say(signal);
  }

  /**
   * The description goes before any candidate is in it, so that it fits a packet.
   * @param {Promise<RTCSessionDescriptionInit>} making
   */
  #describe(making) {
    making
      .then((description) => {
        this.#add({ attempt: this.attempt, sdp: description.sdp });
        return this.#connection.setLocalDescription(description);
      })
      .catch(() => {}); // the relay goes on, as after any failure here
  }

  /** @param {Signal} signal from a peer, who is not trusted */
  hear({ sdp, candidate }) {
    if (typeof sdp === "string" && !this.#hasDescription) {
      this.#hasDescription = true;
      const heard = this.#connection.setRemoteDescription({ type: this.isHost ? "offer" : "answer", sdp });
      if (this.isHost) this.#describe(heard.then(() => this.#connection.createAnswer()));
      else heard.catch(() => {});
    } else if (candidate && this.#hasDescription && this.#candidates.size < MAX_CANDIDATES) {
      const key = JSON.stringify(candidate);
      if (!this.#candidates.has(key)) this.#connection.addIceCandidate(candidate).catch(() => {});
      this.#candidates.add(key);
    }
  }

  get isOpen() {
    return this.#channel.readyState === "open";
  }

  /** @param {Uint8Array<ArrayBuffer>} packet */
  send(packet) {
    if (!this.isOpen) return;
    // The amount falls only between tasks, so its size alone cannot tell a burst from an outage.
    if (this.#channel.bufferedAmount === 0) this.#lastClear = performance.now();
    if (performance.now() - this.#lastClear > BACKED_UP_AFTER) return;
    try {
      this.#channel.send(packet);
    } catch {
      // It is lost, as any packet may be.
    }
  }

  close() {
    this.#say = () => {};
    this.#channel.onmessage = null;
    setTimeout(() => this.#connection.close(), LINGER);
  }
}
