import { makeFolder, writeFiles } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './workspace';

function api(cwd: string, ...args: string[]) {
  const script = join(ROOT, 'tools/release/api.mjs');
  const { status, stderr } = spawnSync(process.execPath, [script, ...args], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stderr };
}

test("every package's API.md is current", () => {
  expect(api(ROOT, '--check')).toEqual({ status: 0, stderr: '' });
}, 300_000);

test('a change shows only if a consumer could notice it', () => {
  const source = (size: string, body: string) => ({
    'packages/base/a/src/open.ts': `type Options = { size: ${size} };
      export function open(options: Options): number { return ${body}; }
      export const internal = ${body};`,
  });
  const root = makeFolder({
    'tsconfig.base.json': '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }',
    'packages/base/a/package.json': JSON.stringify({
      name: 'a',
      exports: { '.': { '@codegenie/source': './src/index.ts' } },
    }),
    'packages/base/a/src/index.ts': "export { open } from './open';",
    ...source('number', '1'),
  });
  expect(api(root, '--check')).toEqual({ status: 1, stderr: expect.stringMatching(/is missing/) });

  api(root);
  const snapshot = () => readFileSync(join(root, 'packages/base/a/API.md'), 'utf8');
  expect(snapshot()).toContain('export function open(options: Options): number;');

  writeFiles(root, source('number', '2'));
  expect(api(root, '--check').status).toBe(0);

  writeFiles(root, source('string', '2'));
  expect(api(root, '--check')).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^- +size: number;\n\+ +size: string;$/m),
  });
  expect(snapshot()).toContain('size: number');
});
