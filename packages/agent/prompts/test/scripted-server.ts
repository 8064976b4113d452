import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

type Step =
  { status?: number; headers?: object; body: unknown } | ((response: ServerResponse) => unknown);

const servers: ReturnType<typeof createServer>[] = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

export const says = (content: unknown, choice = {}, more = {}) => ({
  body: { choices: [{ message: { content }, finish_reason: 'stop', ...choice }], ...more },
});

/** Answers with each step in turn, and with the last one from then on. */
export async function scriptedServer(...steps: Step[]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const step = steps[Math.min(requests.length, steps.length - 1)];
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    if (typeof step === 'function') return step(response);
    response
      .writeHead(step.status ?? 200, { ...step.headers })
      .end(typeof step.body === 'string' ? step.body : JSON.stringify(step.body));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { requests, endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/` };
}
