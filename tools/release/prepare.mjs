// npm runs this after a plain `npm install`, and in its own clone when it installs from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { publishedIn } from './published.mjs';
import { stage } from './stage.mjs';

// Under `npm install -g` these reach us too, and npm then refuses to work with workspaces.
for (const name of Object.keys(process.env))
  if (/^npm_config_(?:global|location|(?:global_|local_)?prefix|install_links)$/i.test(name))
    delete process.env[name];

// It is also why npm may have installed nothing here.
if (!existsSync('node_modules/nx'))
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
    stdio: ['ignore', 2, 2],
  });

const root = process.cwd();
stage(
  root,
  publishedIn(root).filter(({ manifest }) => manifest.bin),
);
