import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';

export interface Posting {
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body: string;
  readonly redirect: 'manual';
  readonly signal: AbortSignal;
}

export interface Reply {
  readonly status: number;
  readonly headers: Pick<Headers, 'get'>;
  readonly body: AsyncIterable<Uint8Array> | null;
}

/** As much of `fetch` as the client uses. */
export type Transport = (url: string, posting: Posting) => Promise<Reply>;

function replyOf(response: IncomingMessage): Reply {
  const get = (name: string): string | null => response.headersDistinct[name]?.join(', ') ?? null;
  return { status: response.statusCode ?? 0, headers: { get }, body: response };
}

/** Node's `fetch` gives up after five minutes whatever it is told, and a local model can take longer. */
export const nodeTransport: Transport = (url, { method, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    const request = new URL(url).protocol === 'https:' ? https : http;
    const options = { method, headers: { 'user-agent': 'codegenie', ...headers }, signal };
    request(url, options, (response) => resolve(replyOf(response)))
      .on('error', reject)
      .end(body);
  });
