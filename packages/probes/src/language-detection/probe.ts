import { defineProbe } from '@codegenie/probe-contract';

const DATA = 'json,jsonc,json5,jsonl,yaml,yml,toml,xml,csv,tsv,lock,sum,snap,map,svg';
const PROSE = 'md,mdx,markdown,rst,adoc,txt';
const BINARY = 'png,jpg,jpeg,gif,webp,avif,ico,pdf,woff,woff2,ttf,otf,mp3,mp4,zip,gz,tgz,jar,wasm';

export const languageDetection = defineProbe({
  name: 'language_detection',
  declaredInputs: [
    '**',
    `!**/*.{${DATA},${PROSE},${BINARY}}`,
    '!**/{README,LICENSE,CHANGELOG}',
    // Code whose name ends like data or prose.
    '**/{CMakeLists.txt,meson_options.txt,mix.lock,rebar.lock,rebar.config.lock,kcl.mod.lock}',
    '**/*.{antlers.xml,coffee.md,8xp.txt}',
    // A `.gitattributes` can bring in any file.
    'names:**',
  ],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
