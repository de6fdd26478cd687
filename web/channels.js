// The WebRTC channels of a room, for src/transport/browser/direct.c, which carries their signals.
// The host invites each guest, so nothing starts unless both are browsers that want a direct way.
import { Channel } from "./channel.js";

/** @typedef {import("./channel.js").Signal} Signal */

/** Milliseconds before the host gives up on an attempt. It doubles with each that fails. */
const PATIENCE = 10_000;
/** No peer can make this page start attempts faster. */
const SHORTEST_ATTEMPT = 5000;
const MAX_UNSENT_SIGNALS = 64;

class Peer {
  /** @type {Channel | undefined} */
  channel;
  /** @type {Signal[]} */
  unsent = [];
  patience = PATIENCE;

  get age() {
    return this.channel ? performance.now() - this.channel.started : Infinity;
  }

  /** @param {Signal} signal */
  say(signal) {
    if (this.unsent.length < MAX_UNSENT_SIGNALS) this.unsent.push(signal);
  }
}

/**
 * @param {Uint8Array} bytes
 * @returns {Signal | undefined}
 */
function parseSignal(bytes) {
  try {
    const signal = JSON.parse(new TextDecoder().decode(bytes));
    return Number.isSafeInteger(signal.attempt) ? signal : undefined;
  } catch {
    return undefined;
  }
}

class Room {
  /** @type {Map<number, Peer>} By the index of their link. */
  peers = new Map();

  /**
   * @param {boolean} isHost
   * @param {RTCIceServer[]} servers
   */
  constructor(isHost, servers) {
    this.isHost = isHost;
    this.servers = servers;
  }

  /** @param {number} index */
  #peer(index) {
    const peer = this.peers.get(index) ?? new Peer();
    this.peers.set(index, peer);
    return peer;
  }

  /**
   * Comes now and then while a peer has no direct way.
   * @param {number} index
   */
  call(index) {
    const peer = this.#peer(index);
    if (this.isHost && peer.age > peer.patience) {
      peer.say({ attempt: peer.channel?.attempt ?? 0, invite: true });
    } else if (peer.age < PATIENCE) {
      for (const signal of peer.channel?.signals ?? []) peer.say(signal);
    }
  }

  /**
   * @param {number} index
   * @param {Uint8Array} bytes
   */
  hear(index, bytes) {
    const signal = parseSignal(bytes);
    if (!signal) return;
    const peer = this.#peer(index);
    const current = peer.channel?.attempt ?? 0;
    if (peer.age > SHORTEST_ATTEMPT) {
      if (this.isHost && signal.sdp && signal.attempt > current) this.#start(peer, signal.attempt);
      if (!this.isHost && signal.invite) this.#start(peer, current + 1);
    }
    if (signal.attempt === peer.channel?.attempt) peer.channel.hear(signal);
  }

  /**
   * @param {Peer} peer
   * @param {number} attempt
   */
  #start(peer, attempt) {
    if (peer.channel) peer.patience *= 2;
    peer.channel?.close();
    try {
      peer.channel = new Channel(attempt, this.isHost, this.servers, (signal) => peer.say(signal));
    } catch (error) {
      peer.channel = undefined;
      if (!this.hasWarned) console.warn(`The game stays on the relay, as WebRTC cannot start: ${error}`);
      this.hasWarned = true;
    }
  }

  /**
   * @param {number} index
   * @param {Uint8Array} room
   */
  nextSignal(index, room) {
    const { unsent } = this.#peer(index);
    while (unsent.length > 0) {
      const bytes = new TextEncoder().encode(JSON.stringify(unsent.shift()));
      if (bytes.length > room.length) continue;
      room.set(bytes);
      return bytes.length;
    }
    return 0;
  }

  /** @param {number} index */
  isOpen(index) {
    return Boolean(this.peers.get(index)?.channel?.isOpen);
  }

  /**
   * @param {number} index
   * @param {Uint8Array<ArrayBuffer>} packet
   */
  send(index, packet) {
    this.peers.get(index)?.channel?.send(packet);
  }

  /**
   * @param {number} index
   * @param {Uint8Array} room
   */
  receive(index, room) {
    const peer = this.#peer(index);
    const packet = peer.channel?.unread.shift();
    if (!packet) return 0;
    peer.patience = PATIENCE;
    room.set(packet);
    return packet.length;
  }

  /** @param {number} index */
  forget(index) {
    this.peers.get(index)?.channel?.close();
    this.peers.delete(index);
  }
}

/** @extends {Map<number, Room>} */
export class Channels extends Map {
  /**
   * @param {number} id
   * @param {boolean} isHost
   * @param {string[]} servers the fields of a vn_room_desc, which are empty where it has none
   */
  create(id, isHost, [stun, turn, username, credential]) {
    /** @type {RTCIceServer[]} */
    const servers = [];
    if (stun) servers.push({ urls: `stun:${stun}` });
    if (turn) servers.push({ urls: turn, username, credential });
    this.set(id, new Room(isHost, servers));
  }

  /** @param {number} id */
  destroy(id) {
    for (const peer of this.get(id)?.peers.values() ?? []) peer.channel?.close();
    this.delete(id);
  }
}
