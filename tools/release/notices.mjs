import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '../fence/workspaces.mjs';

const LIBRARY = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(library) {
  const { name, version, license } = readJson(library, 'package.json');
  const texts = readdirSync(library)
    .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(library, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licences of the libraries in a built app's bundle, which ask to be passed on with it. */
export function noticesFor(app) {
  const libraries = readdirSync(join(app, 'dist'))
    .filter((file) => /^metafile-.*\.json$/.test(file))
    .flatMap((file) => Object.keys(readJson(app, 'dist', file).inputs))
    .flatMap((input) => LIBRARY.exec(input.replace(/^[^/]*:/, '')) ?? []);
  const notices = [...new Set(libraries)].map((library) => noticeOf(join(app, library)));
  return `${[...new Set(notices)].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
