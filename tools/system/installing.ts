import { makeFolder, makeRepository } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';

export const MINUTES = 60_000;

/** The environment of someone's own shell: nothing that `npm run` adds points back at the checkout. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(?:npm_(?!config_)|npm_config_(?:.*prefix|loglevel)$|NODE_PATH$|NODE_ENV$|INIT_CWD$|NX_)/.test(
          name,
        ),
    ),
  ),
  PATH: process.env.PATH?.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};

export function run(cwd: string, [program, ...args]: string[], more = {}) {
  const result = spawnSync(program, args, { cwd, env: { ...env, ...more }, encoding: 'utf8' });
  if (result.status === 0) return result.stdout;
  const output = result.error?.message ?? result.stdout + result.stderr;
  throw new Error(`${[program, ...args].join(' ')} failed\n${output}`);
}

export const npmInstall = (cwd: string, ...args: string[]) =>
  run(cwd, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...args]);

/** A launcher's `--help` is for the tool that it starts, and with no account it starts none. */
export function expectToAnswer(program: string) {
  const help = () =>
    run(makeFolder(), [program, '--help'], { HOME: makeFolder(), XDG_DATA_HOME: '' });
  if (['cdx', 'cld'].includes(basename(program)))
    expect(help).toThrow('error SETUP_NEEDED: set-up is needed');
  else expect(help()).toMatch(/\w/);
}

/** Needs the native parser, the WebAssembly hash, the grammars and the lazy chunks, which an install could lack. */
export function expectToGather(codegenie: string) {
  const repository = makeRepository({
    'package.json': '{ "name": "shop" }',
    'src/cart.ts': "import { price } from './price';\nexport const total: number = price;\n",
    'src/price.ts': 'export const price = 1;\n',
    'tax.py': 'def rate():\n    return 1\n\nrate()\n',
  });
  const ask = (...args: string[]) => run(repository, [codegenie, ...args], { HOME: makeFolder() });
  const { probes } = JSON.parse(ask('gather', '.', '--json'));
  expect(Object.keys(probes).filter((name) => probes[name].errors?.length > 0)).toEqual([]);
  const artifact = readFileSync(join(repository, '.codegenie/context/repo-context.yaml'), 'utf8');
  expect(parse(artifact).probes).toHaveProperty('code_map');
  expect(ask('impact', 'src/price.ts', '--json')).toContain('src/cart.ts');
  expect(ask('refs', 'rate')).toContain('tax.py');
  ask('audit', 'verify');
}
