import { defaultAdvisoriesFolder } from '@codegenie/advisories';
import { importAdvisories } from '@codegenie/advisories/import';
import {
  makeFolder,
  osvFiles,
  osvRecord,
  serveRegistry,
  writeFiles,
  type LoopbackRegistry,
} from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { fleetWith } from './campaigns';

export const LEAF = osvRecord('TEST-1', 'leaf', { fixed: '1.0.1', rating: 'HIGH' });
export const OLD = osvRecord('TEST-2', 'old', { fixed: '2.0.0', rating: 'LOW' });

let registry: LoopbackRegistry;

beforeAll(async () => {
  registry = await serveRegistry();
  registry.publish({ 'leaf@1.0.1': {}, 'leaf@1.2.0': {}, 'old@2.0.0': {}, '@acme/twig@1.0.1': {} });
});
afterAll(() => registry.close());

const PACKAGES = {
  '': {},
  'node_modules/leaf': { version: '1.0.0' },
  'node_modules/old': { version: '1.0.0' },
};

/** `acme/api` has leaf and old at 1.0.0. Its npm takes a lock as it is given; the demo runs the real one. */
export async function fleetToFix(yaml: string, records = [LEAF, OLD], files = {}) {
  const bench = await fleetWith('', yaml, {
    'package.json': '{ "dependencies": { "leaf": "1.0.0", "old": "^1.0.0" } }\n',
    'package-lock.json': `${JSON.stringify({ lockfileVersion: 3, packages: PACKAGES }, null, 2)}\n`,
    'index.js': "const leaf = require('leaf');\nleaf.grow();\n",
    ...files,
  });
  const { home, options } = bench;
  writeFiles(home, { '.npmrc': `registry=${registry.url}`, 'bin/npm': '#!/bin/sh\necho 11.0.0\n' });
  chmodSync(join(home, 'bin/npm'), 0o755);
  options.env.PATH = `${home}/bin:${process.env.PATH}`;
  Object.assign(options, { sandbox: 'none' });
  const publish = (...some: { id: string }[]) =>
    importAdvisories([makeFolder(osvFiles(...some))], defaultAdvisoriesFolder(home));
  if (records.length > 0) await publish(...records);
  return { ...bench, publish, ask: (next: string) => bench.define('', next) };
}
