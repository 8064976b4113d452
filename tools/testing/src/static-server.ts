import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createHash } from 'node:crypto';

export interface StaticServer {
  /** Without a slash at its end. */
  readonly url: string;
  readonly requests: { path: string; authorization: string | undefined }[];
  /** By path, without its first slash. A later file replaces an earlier one. */
  put(files: Readonly<Record<string, string | Uint8Array>>): void;
  close(): Promise<void>;
}

/** Serves files on loopback, which is all that most registries do. `authorization` is the header to insist on. */
export async function serveFiles(authorization?: string): Promise<StaticServer> {
  const served = new Map<string, string | Uint8Array>();
  const requests: StaticServer['requests'] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? '').replace(/^\/|\?.*/g, '');
    requests.push({ path, authorization: request.headers.authorization });
    const body = served.get(path);
    if (authorization !== undefined && request.headers.authorization !== authorization)
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end();
    if (body === undefined) return void response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': path.endsWith('/') ? 'text/html' : 'application/octet-stream',
      'content-length': Buffer.byteLength(body),
      // Bundler checks a body against this.
      etag: `"${createHash('md5').update(body).digest('hex')}"`,
    });
    response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    put(files): void {
      for (const [path, body] of Object.entries(files)) served.set(path, body);
    },
    close(): Promise<void> {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
