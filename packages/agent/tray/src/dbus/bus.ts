import { createConnection, type Socket } from 'node:net';
import { replyTo, type BusObject } from './objects';
import { MessageType, wireOn, type Message, type Wire } from './wire';

export interface Peer {
  readonly destination: string;
  readonly path: string;
  readonly interface: string;
}

const DAEMON: Peer = {
  destination: 'org.freedesktop.DBus',
  path: '/org/freedesktop/DBus',
  interface: 'org.freedesktop.DBus',
};
const REPLY_TIMEOUT_MS = 10_000;
const DO_NOT_QUEUE = 4;
const PRIMARY_OWNER = 1;

function textOf({ body: [text] = [], errorName = 'an error' }: Message): string {
  return typeof text === 'string' ? text : errorName;
}

/** A connection to a message bus. Closing it gives up its names, which is how a panel learns of an exit. */
export class Bus {
  readonly closed: Promise<void>;
  readonly #socket: Socket;
  readonly #wire: Wire;
  readonly #objects: BusObject[] = [];
  readonly #waiting = new Map<unknown, (reply: Message | Error) => void>();
  readonly #onOwner = new Map<unknown, () => void>();
  #serial = 0;

  private constructor(path: string) {
    this.#socket = createConnection({ path });
    this.#wire = wireOn(this.#socket);
    let reason = new Error('the connection was closed');
    this.#wire.on('message', (message) => this.#receive(message));
    this.#wire.on('error', (error) => {
      reason = error;
      this.close();
    });
    this.closed = new Promise((resolve) => this.#socket.once('close', () => resolve()));
    void this.closed.then(() => this.#waiting.forEach((settle) => settle(reason)));
  }

  static async connect(path: string): Promise<Bus> {
    const bus = new Bus(path);
    await bus.call(DAEMON, 'Hello').catch((thrown: unknown) => {
      bus.close();
      throw thrown;
    });
    return bus;
  }

  call(peer: Peer, member: string, signature = '', body: unknown[] = []): Promise<unknown> {
    if (!this.#socket.writable) return Promise.reject(new Error('the connection was closed'));
    return new Promise((resolve, reject) => {
      const serial = this.#send({ type: MessageType.Call, ...peer, member, signature, body });
      const settle = (reply: Message | Error): void => {
        clearTimeout(timer);
        this.#waiting.delete(serial);
        if (!('type' in reply)) reject(reply);
        else if (reply.type === MessageType.Return) resolve(reply.body?.[0]);
        else reject(new Error(textOf(reply)));
      };
      const timer = setTimeout(settle, REPLY_TIMEOUT_MS, new Error(`${member} got no reply`));
      this.#waiting.set(serial, settle);
    });
  }

  serve(object: BusObject): void {
    this.#objects.push(object);
  }

  emit(object: BusObject, member: string, ...body: unknown[]): void {
    const source = { path: object.path, interface: object.interface };
    const signature = object.signals[member]?.join('') ?? '';
    this.#send({ type: MessageType.Signal, ...source, member, signature, body });
  }

  /** False if another connection has the name. */
  async own(name: string): Promise<boolean> {
    return (await this.call(DAEMON, 'RequestName', 'su', [name, DO_NOT_QUEUE])) === PRIMARY_OWNER;
  }

  async onNewOwner(name: string, listener: () => void): Promise<void> {
    this.#onOwner.set(name, listener);
    const rule = `type='signal',sender='${DAEMON.destination}',member='NameOwnerChanged',arg0='${name}'`;
    await this.call(DAEMON, 'AddMatch', 's', [rule]);
  }

  close(): void {
    this.#socket.destroy();
  }

  #send(message: Message): number {
    const serial = ++this.#serial;
    if (this.#socket.writable) this.#wire.message({ ...message, serial });
    return serial;
  }

  #receive(message: Message): void {
    const { type, sender, serial, body: [name, , owner] = [] } = message;
    if (type === MessageType.Call)
      this.#send({ ...replyTo(message, this.#objects), destination: sender, replySerial: serial });
    else if (type !== MessageType.Signal) this.#waiting.get(message.replySerial)?.(message);
    else if (message.member === 'NameOwnerChanged' && owner) this.#onOwner.get(name)?.();
  }
}
