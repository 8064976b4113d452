import { makeFolder } from '@codegenie/testing';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const DIST = join(__dirname, '../../dist');

function copyOfBuild() {
  const dist = makeFolder();
  cpSync(DIST, dist, { recursive: true });
  const name = readdirSync(dist).find((file) => /^main-.*\.js$/.test(file));
  const help = () => execFileSync(process.execPath, [join(dist, 'main.js'), '--help']).toString();
  return { chunk: join(dist, name!), help };
}

test('V8 accepts the bytecode of the build', () => {
  const { chunk } = copyOfBuild();
  const source = readFileSync(chunk);
  const wrapper = /const code = `(.*)\$\{source\}/.exec(
    readFileSync(join(DIST, 'main.js'), 'utf8'),
  );
  const cachedData = readFileSync(`${chunk}.bytecode`).subarray(source.length);
  expect(new Script(`${wrapper![1]}${source}\n})`, { cachedData }).cachedDataRejected).toBe(false);
});

test('a chunk that was edited to the same length runs as edited', () => {
  const { chunk, help } = copyOfBuild();
  writeFileSync(
    chunk,
    readFileSync(chunk, 'utf8').replace('the facts of a repo', 'THE FACTS of a repo'),
  );
  expect(help()).toContain('THE FACTS of a repo');
});

test.each([
  ['missing', (file: string) => rmSync(file)],
  ['cut short', (file: string) => truncateSync(file, readFileSync(file).length - 100)],
])('bytecode that is %s only costs time', (_, damage) => {
  const { chunk, help } = copyOfBuild();
  const before = help();
  damage(`${chunk}.bytecode`);
  expect(help()).toBe(before);
});
