import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { openAdvisories } from '@codegenie/advisories';
import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import { ZipFile } from 'yazl';
import { updateAdvisories } from '../src';

export const ZIP = '/npm/all.zip';
export const KEV = '/known_exploited_vulnerabilities.json';
export const EPSS = '/epss_scores-current.csv.gz';

const servers = [];

afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** Modified on this day of January 2024. */
export function record(id, day, rest = {}) {
  return osvRecord(id, 'left', {
    modified: new Date(Date.UTC(2024, 0, day)).toISOString(),
    ...rest,
  });
}

export function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** A mirror with one npm advisory and both lists. A file may be a handler. */
export async function openMirror() {
  const files = {
    [KEV]: JSON.stringify({ vulnerabilities: [{ cveID: 'CVE-2024-1' }] }),
    [EPSS]: gzipSync('cve,epss,percentile\nCVE-2024-1,0.5,0.9\n'),
  };
  const requests = [];
  const { url } = await listen((request, response) => {
    const { method, headers } = request;
    const path = decodeURIComponent(request.url.split('?')[0]);
    const file = files[path];
    requests.push({ method, path, headers, url: request.url });
    if (typeof file === 'function') return file(request, response);
    if (file === undefined) return response.writeHead(404).end('no such file');
    const etag = `"${createHash('sha256').update(file).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return response.writeHead(304).end();
    return response.writeHead(200, { etag, 'content-length': Buffer.byteLength(file) }).end(file);
  });
  async function publish(...records) {
    files[ZIP] = await zipOf(osvFiles(...records));
    for (const one of records) files[`/npm/${one.id}.json`] = JSON.stringify(one);
    const lines = records.map(({ modified, id }) => `${modified},${id}\n`);
    files['/npm/modified_id.csv'] = lines.sort().reverse().join('');
  }
  await publish(record('CVE-2024-1', 1));
  const folder = join(makeFolder({}), 'store');
  const update = (options = {}) =>
    updateAdvisories(folder, { mirror: url, ecosystems: ['npm'], ...options });
  function flaws() {
    const store = openAdvisories(folder);
    const found = store.flawsOf({ ecosystem: 'npm', name: 'left', version: '1.0.0' });
    store.close();
    return found;
  }
  const ids = () => flaws().map(({ id }) => id);
  return { url, files, requests, folder, publish, update, flaws, ids };
}

export function outcomes({ feeds }) {
  return feeds.map(({ outcome }) => outcome).join(' ');
}
