// `npm audit fix --package-lock-only` in this folder, against a folder of OSV records in place of npm's
// own advisories, so that it and codegenie-fix know the same. npm has no flag for that, but its library has.
//   node tools/bench/npm-audit-fix.mjs <folder of OSV JSON files>
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

const [folder] = process.argv.slice(2);
const npm = join(execFileSync('npm', ['root', '--global'], { encoding: 'utf8' }).trim(), 'npm/');
const Arborist = createRequire(npm)('@npmcli/arborist');

function boundOf({ introduced, fixed, last_affected: last }) {
  if (introduced !== undefined) return ` || >=${introduced === '0' ? '0.0.0' : introduced}`;
  return fixed === undefined ? ` <=${last}` : ` <${fixed}`;
}

const advisories = {};
for (const [id, name] of readdirSync(folder).entries()) {
  const record = JSON.parse(readFileSync(join(folder, name), 'utf8'));
  for (const { package: one, ranges = [], versions = [] } of record.withdrawn
    ? []
    : record.affected) {
    const bounds = [
      ...ranges.flatMap(({ events }) => events.map(boundOf)),
      ...versions.map((version) => ` || ${version}`),
    ];
    const range = bounds.join('').slice(' || '.length);
    const known = Object.hasOwn(advisories, one.name) ? advisories[one.name] : [];
    const advisory = {
      id: `${id}.${known.length}`,
      title: record.id,
      url: '',
      severity: 'high',
      vulnerable_versions: range,
    };
    if (one.ecosystem === 'npm' && range) advisories[one.name] = [...known, advisory];
  }
}

const server = createServer(async (request, response) => {
  const asked = JSON.parse(gunzipSync(await buffer(request)));
  const known = Object.entries(advisories).filter(([name]) => Object.hasOwn(asked, name));
  response.end(JSON.stringify(Object.fromEntries(known)));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const auditRegistry = `http://127.0.0.1:${server.address().port}`;
await new Arborist({ auditRegistry, packageLockOnly: true, ignoreScripts: true }).audit({
  fix: true,
});
server.close();
server.closeAllConnections();
