// Requests to a registry, through the user's proxy. A redirect to another host loses its credentials.
import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { readFile } from '@codegenie/safe-fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { rootCertificates } from 'node:tls';
import { EnvHttpProxyAgent, fetch, type Dispatcher } from 'undici';
import type { FetchOptions, Workbench } from '../recipe';

const RETRY_AFTER_MS = [200, 2000];
const CONNECTIONS = 12;
const TIMEOUT_MS = 120_000;

function dispatcherFor(env: Environment, { ca, proxy }: FetchOptions): Dispatcher {
  // Naming any certificate sets aside Node's own and the extra ones, so those are named too.
  const extra =
    ca && env.NODE_EXTRA_CA_CERTS ? readFile(env.NODE_EXTRA_CA_CERTS, 2 ** 24) : undefined;
  const tls = ca ? { ca: [...rootCertificates, ca, ...(extra?.ok ? [extra.value] : [])] } : {};
  return new EnvHttpProxyAgent({
    httpProxy: proxy ?? env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: proxy ?? env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    connections: CONNECTIONS,
    connect: tls,
    requestTls: tls,
    headersTimeout: TIMEOUT_MS,
  });
}

/** A host that never answered is named alone, so that every package gives the same reason. */
function unavailable(url: string, problem: string, hasAnswered: boolean): CodegenieError {
  const { origin, pathname } = new URL(url);
  const hint = /\b40[13]\b/.test(problem)
    ? "put a login for that host in your own settings; a repository's are not used"
    : 'check the network, and your registry and proxy settings';
  return new CodegenieError(
    'REGISTRY_UNAVAILABLE',
    hasAnswered
      ? `cannot get ${origin}${pathname}: ${problem}`
      : `cannot reach ${origin}: ${problem}`,
    hint,
  );
}

export function openHttp(
  env: Environment,
  signal?: AbortSignal,
): Pick<Workbench, 'fetch'> & { close(): Promise<unknown> } {
  const dispatchers = new Map<string, Dispatcher>();

  async function get(
    url: string,
    options: FetchOptions,
    waits: readonly number[],
  ): Promise<Buffer | undefined> {
    const key = JSON.stringify([options.ca, options.proxy]);
    const dispatcher = dispatchers.get(key) ?? dispatcherFor(env, options);
    dispatchers.set(key, dispatcher);
    let status = 0;
    let problem: string;
    try {
      const response = await fetch(url, { headers: options.headers, dispatcher, signal });
      const body = Buffer.from(await response.arrayBuffer());
      if (response.ok) return body;
      ({ status } = response);
      problem = `HTTP ${status}`;
    } catch (error) {
      signal?.throwIfAborted();
      problem = messageOf((error as { cause?: unknown }).cause ?? error);
    }
    if (status === 404 || status === 410) return undefined;
    const [wait, ...later] = waits;
    const mayPass = status === 0 || status === 429 || status >= 500;
    if (wait === undefined || !mayPass) throw unavailable(url, problem, status !== 0);
    await sleep(wait);
    return get(url, options, later);
  }

  return {
    fetch: (url, options = {}) => get(url, options, RETRY_AFTER_MS),
    close: () => Promise.all(Array.from(dispatchers.values(), (one) => one.destroy())),
  };
}
