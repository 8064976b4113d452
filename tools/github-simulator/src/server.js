const { once } = require('node:events');
const { mkdirSync, mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { createServer } = require('node:http');
const { delimiter, join } = require('node:path');
const { text } = require('node:stream/consumers');

const TOKEN = 'simulated';

function writeStandIn(folder, socket) {
  const quoted = [process.execPath, join(__dirname, 'stand-in.js'), socket].map(
    (word) => `'${word}'`,
  );
  mkdirSync(folder);
  writeFileSync(join(folder, 'gh'), `#!/bin/sh\nexec ${quoted.join(' ')} "$@"\n`, { mode: 0o755 });
}

async function replyTo(simulator, request) {
  const { method, url, headers } = request;
  // Before any refusal: the reply closes gh's connection, and a gh that is still writing sees only a broken pipe.
  const body = await text(request);
  if (headers.authorization !== `token ${TOKEN}`)
    return {
      status: 401,
      body: JSON.stringify({ message: 'This endpoint requires you to be authenticated.' }),
    };
  if (method === 'GET') return simulator.download(url);
  if (method !== 'POST' || !url.endsWith('/graphql')) return { status: 404, body: '{}' };
  return simulator.transport({ ...JSON.parse(body), url: headers.host + url });
}

/** Serves `simulator` on a Unix socket. With `env`, gh reaches that socket, and git the bare repositories. */
async function serve(simulator, { standIn = false } = {}) {
  // A socket's path has to be short, which rules out the temporary folder of macOS.
  const folder = mkdtempSync('/tmp/github-simulator-');
  const socket = join(folder, 'socket');
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await replyTo(simulator, request);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);
  });
  await once(server.listen(socket), 'listening');
  writeFileSync(join(folder, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  if (standIn) writeStandIn(join(folder, 'bin'), socket);
  return {
    env: {
      PATH: standIn ? join(folder, 'bin') + delimiter + process.env.PATH : process.env.PATH,
      GH_CONFIG_DIR: folder,
      GH_HOST: simulator.host,
      GH_TOKEN: TOKEN,
      GH_ENTERPRISE_TOKEN: TOKEN,
      GH_TELEMETRY: 'false',
      ...simulator.gitEnv,
    },
    async close() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

module.exports = { serve };
