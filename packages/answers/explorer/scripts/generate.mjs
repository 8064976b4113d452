// Bundles the script and the style sheet that go into every page.
import { buildSync } from 'esbuild';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const LIBRARY = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function bundled(entry) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: 'none',
    target: ['chrome110', 'firefox115', 'safari16'],
    conditions: ['@codegenie/source'],
  });
  const libraries = Object.keys(metafile.inputs).flatMap((input) => LIBRARY.exec(input) ?? []);
  // A page is a copy of these libraries, and their licences ask to go with it.
  const licences = [...new Set(libraries)]
    .sort()
    .map((library) => `/*\n${readFileSync(join(root, library, 'LICENSE'), 'utf8')}*/\n`);
  const text = (licences.join('') + outputFiles[0].text).replaceAll('\r', '');
  if (/<!--|<\/(?:script|style)/i.test(text)) throw new Error(`${entry} would end its element`);
  return JSON.stringify(text);
}

writeFileSync(
  join(root, 'src/bundle.gen.ts'),
  `export const SCRIPT: string = ${bundled('src/browser.ts')};\nexport const STYLE: string = ${bundled('src/style.css')};\n`,
);
