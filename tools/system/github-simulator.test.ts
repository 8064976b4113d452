import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createSimulator } from '@codegenie/github-simulator';
import { makeFolder } from '@codegenie/testing';

test.each([
  { status: 401, token: 'revoked', path: '/graphql' },
  { status: 404, token: 'simulated', path: '/other' },
])('the simulator takes a whole request before it answers $status', async (sent) => {
  const server = await createSimulator(makeFolder()).serve();
  const socket = connect({ path: join(server.env.GH_CONFIG_DIR, 'socket'), allowHalfOpen: true });
  // More than a socket's buffer holds, so that an early answer finds the client still writing.
  const body = ' '.repeat(32 << 20);
  const head = [
    `POST ${sent.path} HTTP/1.1`,
    'Host: github.localhost',
    `Authorization: token ${sent.token}`,
    'Connection: close',
    `Content-Length: ${body.length}`,
  ];
  try {
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
    await once(socket, 'drain');
    expect(await text(socket)).toMatch(`HTTP/1.1 ${sent.status} `);
  } finally {
    socket.destroy();
    await server.close();
  }
});
