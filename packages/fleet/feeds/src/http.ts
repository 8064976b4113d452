// Requests, with redirects, one retry and a timer for stalls.
import { unescape } from 'node:querystring';
import { setTimeout as pause } from 'node:timers/promises';
import { request, type Dispatcher } from 'undici';
import { DownloadError, failure, refusal } from './download-error';
import { shown } from './feeds';
import { dispatcherFor, type Environment } from './proxies';

const MOST_REDIRECTS = 10;
const RETRY_MS = 250;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Request {
  readonly url: URL;
  readonly method?: 'GET' | 'HEAD';
  readonly headers?: Readonly<Record<string, string>>;
  /** In bytes. */
  readonly largest: number;
}

export interface Reply {
  /** 200, 304, or 404 for whatever is not there. */
  readonly status: number;
  readonly body: AsyncIterable<Buffer>;
  header(name: string): string | undefined;
}

export interface Client {
  /** Of all bodies so far. */
  readonly bytes: number;
  /** `read` may be called a second time, if the first transfer breaks off. */
  fetch<Value>(request: Request, read: (reply: Reply) => Value | Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

function authorizationOf({ username, password }: URL): Record<string, string> {
  const pair = Buffer.from(`${unescape(username)}:${unescape(password)}`);
  return username || password ? { authorization: `Basic ${pair.toString('base64')}` } : {};
}

/** undici would follow a redirect from https to http. */
async function follow(
  { url: first, method = 'GET', headers }: Request,
  options: { readonly dispatcher: Dispatcher; readonly signal: AbortSignal },
): Promise<Dispatcher.ResponseData> {
  let url = first;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const own = url.origin === first.origin ? authorizationOf(first) : {};
    const response = await request(shown(url) + url.search, {
      ...options,
      method,
      headers: { 'user-agent': 'codegenie', 'accept-encoding': 'identity', ...headers, ...own },
    });
    // Leaving a body unread is an error to undici, and none to us.
    response.body.on('error', () => undefined);
    const { location } = response.headers;
    if (!REDIRECTS.includes(response.statusCode) || typeof location !== 'string') return response;
    await response.body.dump();
    const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
    if (!next || !['https:', url.protocol].includes(next.protocol))
      throw new DownloadError(first, 'it redirects to an address that is not https');
    url = next;
  }
  throw new DownloadError(first, `it redirects more than ${MOST_REDIRECTS} times`);
}

export function openClient(env: Environment, timeoutMs: number): Client {
  const dispatcher = dispatcherFor(env);
  let bytes = 0;

  async function attempt<Value>(
    asked: Request,
    read: (reply: Reply) => Value | Promise<Value>,
  ): Promise<Value> {
    const { url, largest } = asked;
    const controller = new AbortController();
    const tooLarge = (): Error => new DownloadError(url, `it is over ${largest / 2 ** 20} MB`);
    let timer: NodeJS.Timeout | undefined;
    // A signal alone does not end a request that is still waiting for a proxy's tunnel.
    const stall = new Promise<never>((_, reject) => {
      const reason = `nothing came for ${timeoutMs / 1000} s`;
      const advice = 'try again, or wait longer with --timeout';
      timer = setTimeout(() => reject(new DownloadError(url, reason, { advice })), timeoutMs);
    });
    async function* counted(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      let size = 0;
      for await (const chunk of body) {
        timer?.refresh();
        bytes += chunk.length;
        size += chunk.length;
        if (size > largest) throw tooLarge();
        yield chunk;
      }
    }
    async function transfer(): Promise<Value> {
      const options = { dispatcher, signal: controller.signal };
      const { statusCode, headers, body } = await follow(asked, options);
      const status = statusCode === 410 ? 404 : statusCode;
      if (![200, 304, 404].includes(status)) throw refusal(url, status);
      if (Number(headers['content-length']) > largest) throw tooLarge();
      return read({ status, body: counted(body), header: (name) => headers[name]?.toString() });
    }
    try {
      return await Promise.race([transfer(), stall]);
    } catch (thrown) {
      throw failure(url, thrown);
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  }

  return {
    get bytes(): number {
      return bytes;
    },
    fetch: (asked, read) =>
      attempt(asked, read).catch(async (error: unknown) => {
        if (!(error instanceof DownloadError && error.isTransient)) throw error;
        await pause(RETRY_MS);
        return attempt(asked, read);
      }),
    close: () => dispatcher.destroy(),
  };
}
