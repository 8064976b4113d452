// `npm run pack -- [folder]`: the tarball of every package and app, as a release would publish it.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { stage } from './stage.mjs';

const [folder] = process.argv.slice(2);
const destination = folder ? resolve(process.env.INIT_CWD ?? '.', folder) : resolve('dist');
const workspaces = stage(process.cwd()).map(({ manifest }) => `--workspace=${manifest.name}`);
mkdirSync(destination, { recursive: true });
execFileSync(
  'npm',
  ['pack', '--loglevel=error', '--pack-destination', destination, ...workspaces],
  {
    stdio: 'inherit',
  },
);
