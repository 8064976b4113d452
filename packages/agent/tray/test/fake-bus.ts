import { makeFolder } from '@codegenie/testing';
import { marshall, unmarshalMessages } from '@homebridge/dbus-native/lib/message';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';

export const MENU = { path: '/MenuBar', interface: 'com.canonical.dbusmenu' };
export const ITEM = { path: '/StatusNotifierItem', interface: 'org.freedesktop.DBus.Properties' };

/** The library reads a variant as its parsed signature and a list of one value. */
export const valueOf = (variant) => variant[1][0];
export const recordOf = (pairs) => Object.fromEntries(pairs.map(([k, v]) => [k, valueOf(v)]));
const itemsOf = ([id, properties, children]) => [
  { id, ...recordOf(properties) },
  ...children.map(valueOf).flatMap(itemsOf),
];

/** Plays the daemon, the panel and the notification server for one client, in the real wire format. */
export async function startFakeBus() {
  const path = join(makeFolder(), 'bus');
  const received = [];
  const replies = new Map();
  /** By member. One that is missing gets an error. */
  const answers = {
    Hello: ['s', ':1.1'],
    RequestName: ['u', 1],
    AddMatch: [],
    RegisterStatusNotifierItem: [],
    Notify: ['u', 7],
    CloseNotification: [],
  };
  let client = undefined;
  let serial = 0;
  const send = (message) => (client.write(marshall({ serial: ++serial, ...message })), serial);
  function receive(message) {
    if (message.replySerial) return replies.get(message.replySerial)(message);
    received.push(message);
    if (message.type !== 1) return;
    const answer = answers[message.member];
    const replySerial = message.serial;
    if (answer) send({ type: 2, replySerial, signature: answer[0], body: answer.slice(1) });
    else
      send({ type: 3, replySerial, errorName: 'a.b', signature: 's', body: ['nobody is there'] });
  }
  const server = createServer((socket) => {
    client = socket.on('error', () => undefined);
    let text = '';
    socket.on('readable', function handshake() {
      for (let byte; (byte = socket.read(1));) {
        text += byte;
        if (/AUTH EXTERNAL \w+\r\n$/.test(text)) socket.write('OK 00\r\n');
        if (!text.endsWith('BEGIN\r\n')) continue;
        unmarshalMessages(socket.off('readable', handshake), receive, {});
        return void socket.emit('readable');
      }
    });
  });
  await once(server.listen(path).unref(), 'listening');

  const call = (target, member, signature = '', ...body) =>
    new Promise((resolve) =>
      replies.set(send({ type: 1, sender: ':1.9', ...target, member, signature, body }), resolve),
    ).then((reply) => (reply.errorName ? Promise.reject(new Error(reply.errorName)) : reply.body));
  const menu = async () => itemsOf((await call(MENU, 'GetLayout', 'iias', 0, -1, []))[1]).slice(1);
  const find = async (text) => (await menu()).find(({ label }) => label?.startsWith(text));
  const clickId = (id) => call(MENU, 'Event', 'isvu', id, 'clicked', ['i', 0], 0);
  return {
    env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${path},guid=00` },
    answers,
    call,
    menu,
    find,
    clickId,
    click: async (text) => clickId((await find(text)).id),
    got: (member) => received.filter((one) => one.member === member).map(({ body }) => body),
    signal: (member, ...body) => send({ ...MENU, type: 4, member, signature: 'sss', body }),
    isConnected: () => Boolean(client && !client.destroyed && !client.readableEnded),
    hangUp: () => client.destroy(),
  };
}
