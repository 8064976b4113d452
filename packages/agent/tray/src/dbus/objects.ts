import { messageOf } from '@codegenie/errors';
import { MessageType, type Message } from './wire';

export type Variant = readonly [signature: string, value: unknown];

export interface Method {
  readonly takes: readonly string[];
  readonly gives: readonly string[];
  /** The arguments have been checked against `takes`. */
  run(...args: unknown[]): readonly unknown[];
}

/** One interface at one path. */
export interface BusObject {
  readonly path: string;
  readonly interface: string;
  readonly methods: Readonly<Record<string, Method>>;
  readonly signals: Readonly<Record<string, readonly string[]>>;
  properties(): Readonly<Record<string, Variant>>;
}

const STANDARD = 'org.freedesktop.DBus';

export function entryOf<Value>(table: Readonly<Record<string, Value>>, key: unknown): Value {
  const found = Object.entries(table).find(([name]) => name === key);
  if (!found) throw new Error(`there is no ${String(key)}`);
  return found[1];
}

function xmlOf(object: BusObject): string {
  const args = (types: readonly string[], direction: string): string =>
    types.map((type) => `<arg type="${type}" direction="${direction}"/>`).join('');
  const members = [
    ...Object.entries(object.methods).map(
      ([name, { takes, gives }]) =>
        `<method name="${name}">${args(takes, 'in')}${args(gives, 'out')}</method>`,
    ),
    ...Object.entries(object.signals).map(
      ([name, types]) => `<signal name="${name}">${args(types, 'out')}</signal>`,
    ),
    ...Object.entries(object.properties()).map(
      ([name, [type]]) => `<property name="${name}" type="${type}" access="read"/>`,
    ),
  ];
  return `<node><interface name="${object.interface}">${members.join('')}</interface></node>`;
}

function interfacesOf(object: BusObject): Record<string, BusObject['methods']> {
  return {
    [object.interface]: object.methods,
    [`${STANDARD}.Peer`]: { Ping: { takes: [], gives: [], run: () => [] } },
    [`${STANDARD}.Introspectable`]: {
      Introspect: { takes: [], gives: ['s'], run: () => [xmlOf(object)] },
    },
    [`${STANDARD}.Properties`]: {
      Get: {
        takes: ['s', 's'],
        gives: ['v'],
        run: (_, key) => [entryOf(object.properties(), key)],
      },
      GetAll: { takes: ['s'], gives: ['a{sv}'], run: () => [Object.entries(object.properties())] },
    },
  };
}

function failure(name: string, text: string): Message {
  const errorName = `${STANDARD}.Error.${name}`;
  return { type: MessageType.Error, errorName, signature: 's', body: [text] };
}

/** Every call gets a reply, and one that makes no sense gets an error. */
export function replyTo(call: Message, objects: readonly BusObject[]): Message {
  const object = objects.find(({ path }) => path === call.path);
  if (!object) return failure('UnknownObject', 'there is nothing at that path');
  const method = Object.entries(interfacesOf(object))
    .filter(([name]) => name === (call.interface ?? name))
    .flatMap(([, methods]) => Object.entries(methods))
    .find(([name]) => name === call.member)?.[1];
  if (!method) return failure('UnknownMethod', 'there is no such method');
  if ((call.signature ?? '') !== method.takes.join(''))
    return failure('InvalidArgs', `it takes "${method.takes.join('')}"`);
  try {
    const body = method.run(...(call.body ?? []));
    return { type: MessageType.Return, signature: method.gives.join(''), body };
  } catch (thrown) {
    return failure('InvalidArgs', messageOf(thrown));
  }
}
