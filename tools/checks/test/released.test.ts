// What each release promised is frozen in fixtures/released, and today's build has to keep it.
import { makeFolder } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './workspace';

jest.setTimeout(300_000);

const RELEASED = join(ROOT, 'fixtures/released');

function check(folder: string, ...parts: string[]) {
  const script = join(ROOT, 'tools/release/compatibility/check.mjs');
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, folder, ...parts], {
    encoding: 'utf8',
  });
  return { status, stderr, breaks: stdout.split('\n').filter(Boolean) };
}

test.each(readdirSync(RELEASED))('all that %s promised still holds', (version) => {
  expect(check(join(RELEASED, version))).toEqual({ status: 0, stderr: '', breaks: [] });
});

test('each kind of break is found, in a release that promised something else', () => {
  const folder = makeFolder();
  cpSync(join(RELEASED, '0.1.0'), folder, { recursive: true });
  function edit(name: string, from: string, to: string) {
    const text = readFileSync(join(folder, name), 'utf8');
    expect(text).toContain(from);
    writeFileSync(join(folder, name), text.replace(from, to));
  }
  const errors = {
    file: 'types/errors/index.d.ts',
    values: ['nearest', 'gone'],
    types: { Result: 2 },
  };
  const parsers = { file: 'types/parsers/index.d.ts', values: [], types: { ParseProblem: 0 } };
  const packages = {
    '@codegenie/cli': { commands: ['genie'], entries: {} },
    '@codegenie/errors': { commands: [], entries: { '@codegenie/errors': errors } },
    '@codegenie/parsers': { commands: [], entries: { '@codegenie/parsers': parsers } },
    '@codegenie/absent': { commands: [], entries: {} },
  };
  writeFileSync(join(folder, 'packages.json'), JSON.stringify(packages));
  edit('types/errors/nearest.d.ts', ': string | undefined', ': number');
  edit('types/parsers/problem.d.ts', 'message: string', 'message?: string');
  edit('tools.txt', 'the MCP tool file requires path\n', 'the MCP tool file takes old as string\n');
  appendFileSync(join(folder, 'commands.txt'), 'codegenie why takes --old\n');
  appendFileSync(join(folder, 'answers.txt'), 'codegenie why ms has .old\n');
  edit('home.json', 'retain_runs: 7', 'retain_runs: 8');

  const { status, breaks } = check(folder);
  expect(status).toBe(1);
  expect(breaks).toEqual(
    expect.arrayContaining([
      '@codegenie/cli/package.json has no genie',
      '@codegenie/absent/package.json does not load: MODULE_NOT_FOUND',
      '@codegenie/errors has no gone',
      expect.stringMatching(/^@codegenie\/errors nearest: .*'number'/),
      expect.stringMatching(/^@codegenie\/parsers ParseProblem, when constructed: /),
      'no longer: codegenie why takes --old',
      'no longer: the MCP tool file takes old as string',
      'new: the MCP tool file requires path',
      'no longer: codegenie why ms has .old',
      'no longer: the libraries gives .config.settings.retain_runs = 7',
    ]),
  );
});
