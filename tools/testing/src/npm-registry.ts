import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';

/** The other fields of each package.json, by `name@version`. */
export type Releases = Record<string, object>;

export interface LoopbackRegistry {
  readonly url: string;
  publish(releases: Releases): void;
  /** Every `Authorization` header that it was sent. */
  readonly logins: readonly string[];
  close(): void;
}

function tarballOf(files: Record<string, string>): Buffer {
  const entries = Object.entries(files).flatMap(([name, text]) => {
    const header = Buffer.alloc(512);
    const size = Buffer.byteLength(text);
    header.write(`package/${name}`);
    header.write(
      `0000644\x000000000\x000000000\x00${size.toString(8).padStart(11, '0')}\x0000000000000\x00        0`,
      100,
    );
    header.write('ustar\x0000', 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
    return [header, Buffer.from(text), Buffer.alloc(-size & 511)];
  });
  return gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]));
}

/** An npm registry on loopback. With `token`, it refuses any request without it. */
export async function serveRegistry({ token }: { token?: string } = {}): Promise<LoopbackRegistry> {
  const packuments = new Map<string, Record<string, object>>();
  const tarballs = new Map<string, Buffer>();
  const logins: string[] = [];
  const server = createServer(({ url = '', headers: { authorization } }, response) => {
    if (authorization) logins.push(authorization);
    if (token && authorization !== `Bearer ${token}`) return void response.writeHead(401).end('{}');
    const name = decodeURIComponent(url.slice(1));
    const versions = packuments.get(name);
    if (!versions)
      return void response
        .writeHead(tarballs.has(name) ? 200 : 404)
        .end(tarballs.get(name) ?? '{}');
    const all = Object.keys(versions);
    const date = '2020-01-01T00:00:00.000Z';
    const time = Object.fromEntries([...all, 'modified'].map((key) => [key, date]));
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify({ name, versions, time, modified: date, 'dist-tags': { latest: all.at(-1) } }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

  function publish(releases: Releases): void {
    for (const [release, fields] of Object.entries(releases)) {
      const [name = '', version = ''] = release.split(/(?!^)@/);
      const manifest = { name, version, ...fields };
      const tarball = tarballOf({
        'package.json': JSON.stringify(manifest),
        'index.js': `module.exports = '${version}';\n`,
      });
      const path = `${name}/-/${name.replace(/.*\//, '')}-${version}.tgz`;
      const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
      const dist = {
        tarball: url + path,
        integrity,
        shasum: createHash('sha1').update(tarball).digest('hex'),
      };
      tarballs.set(path, tarball);
      packuments.set(name, { ...packuments.get(name), [version]: { ...manifest, dist } });
    }
  }

  function close(): void {
    server.closeAllConnections();
    server.close();
  }

  return { url, publish, logins, close };
}
