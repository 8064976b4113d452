import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { EPSS, KEV, listen, openMirror, outcomes, record, ZIP } from './mirror';

const ALL = 'downloaded downloaded downloaded';

const basic = (pair) => `Basic ${Buffer.from(pair).toString('base64')}`;
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
const half = (response) => response.writeHead(200, { 'content-length': 100 }).write('half');

function contentsOf(folder) {
  return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
}

test.each([
  ['is refused', ZIP, (_, response) => response.writeHead(403).end(), '403 Forbidden'],
  ['keeps failing', EPSS, (_, response) => response.writeHead(503).end(), '503'],
  ['breaks off', ZIP, (_, response) => half(response) && response.socket.end(), 'cut short'],
  ['stalls', ZIP, (_, response) => half(response), 'nothing came for 1 s'],
  ['is a web page', ZIP, '<html>Sign in</html>', /^npm\/all.zip cannot be read as a zip/],
  ['is half a list', KEV, '{"vulnerabilities":[', 'is not the KEV list'],
  ['is no gzip', EPSS, 'CVE-2024-1,0.5', 'is not the EPSS list'],
  ['redirects for ever', KEV, redirect(KEV), 'more than 10 times'],
  ['redirects to a file', KEV, redirect('file:///nothing'), 'is not https'],
  [
    'is said to be too large',
    KEV,
    (_, response) => response.writeHead(200, { 'content-length': 2 ** 26 }).write('{'),
    'over 32 MB',
  ],
  [
    'turns out too large',
    KEV,
    (_, response) => response.writeHead(200).end(Buffer.alloc(2 ** 25 + 1)),
    'over 32 MB',
  ],
])('changes nothing when a download %s', async (when, path, file, message) => {
  const { update, publish, files, folder } = await openMirror();
  await update();
  const before = contentsOf(folder);
  await publish(record('CVE-2024-2', 2));
  files[path] = file;
  await expect(update(when === 'stalls' ? { timeoutMs: 1000 } : {})).rejects.toThrow(message);
  expect(contentsOf(folder)).toEqual(before);
});

test('tries once more after a transfer breaks off', async () => {
  const { update, files } = await openMirror();
  const zip = files[ZIP];
  files[ZIP] = (_, response) => {
    files[ZIP] = zip;
    half(response);
    response.socket.end();
  };
  expect(outcomes(await update())).toBe(ALL);
});

test("a mirror's credentials go to it alone, and are neither shown nor stored", async () => {
  const { update, files, url, requests, folder } = await openMirror();
  const other = await openMirror();
  files[EPSS] = redirect(other.url + EPSS);
  const mirror = `${url.replace('//', '//me:p%40secret@')}?token=secret`;
  const report = await update({ mirror });
  expect(outcomes(report)).toBe(ALL);
  expect(requests[0].url).toBe(`${ZIP}?token=secret`);
  expect(requests[0].headers.authorization).toBe(basic('me:p@secret'));
  expect(JSON.stringify(other.requests)).not.toMatch(/authorization|secret/);
  files[KEV] = (_, response) => response.writeHead(401).end();
  const { message, hint } = await update({ mirror }).catch((error) => error);
  expect(message).toBe(`cannot download ${url}${KEV}: the answer was 401 Unauthorized`);
  expect(JSON.stringify([report, hint, contentsOf(folder)])).not.toContain('secret');
});

test('goes through the proxy, unless NO_PROXY names the host', async () => {
  const { update } = await openMirror();
  const seen = [];
  const proxy = await listen(({ url, method, headers }, response) => {
    seen.push(headers['proxy-authorization']);
    request(url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end();
  });
  const env = { HTTP_PROXY: proxy.url.replace('http://', 'me:secret@') };
  expect(outcomes(await update({ env }))).toBe(ALL);
  await update({ env: { ...env, no_proxy: 'example.test, 127.0.0.1' } });
  expect(seen).toEqual(Array(3).fill(basic('me:secret')));
});

test.each([
  ['refuses', (socket) => socket.end('HTTP/1.1 407 No\r\n\r\n'), '407'],
  ['never opens', () => undefined, 'nothing came for 1 s'],
])('says so when a proxy %s the tunnel to an https mirror', async (_when, answer, reason) => {
  const { update, url } = await openMirror();
  const proxy = await listen();
  const tunnels = [];
  proxy.server.on('connect', (asked, socket) => answer(socket, tunnels.push([asked.url, socket])));
  const env = { HTTPS_PROXY: proxy.url.replace('//', '//me:secret@') };
  const options = { mirror: url.replace('http', 'https'), env, timeoutMs: 1000 };
  const { message } = await update(options).catch((error) => error);
  tunnels.forEach(([, socket]) => socket.destroy());
  expect(tunnels.map(([host]) => host)).toEqual([new URL(url).host]);
  expect(message).toContain(reason);
  expect(message).not.toContain('secret');
});

test('a proxy that is no URL is named, but not repeated', async () => {
  const { update } = await openMirror();
  await expect(update({ env: { https_proxy: 'http://me:100%@127.0.0.1' } })).rejects.toThrow(
    /^HTTPS_PROXY is not the URL of a proxy$/,
  );
});
