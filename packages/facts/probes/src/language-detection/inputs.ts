const DATA = 'json,jsonc,json5,jsonl,yaml,yml,toml,xml,csv,tsv,lock,lockb,sum,snap,map,svg';
const PROSE = 'md,markdown,rst,adoc,txt';
const BINARY = 'png,jpg,jpeg,gif,webp,avif,ico,pdf,woff,woff2,ttf,otf,mp3,mp4,zip,gz,tgz,jar,wasm';

/** Every file but the common kinds that are never code, so that editing those costs no run. */
export const MAYBE_CODE: readonly string[] = [
  '**',
  `!**/*.{${DATA},${PROSE},${BINARY}}`,
  // Code whose name ends like data or prose.
  '**/{CMakeLists.txt,meson_options.txt,mix.lock,rebar.lock,rebar.config.lock,kcl.mod.lock}',
  '**/*.{antlers.xml,coffee.md,8xp.txt}',
  '!**/{README,README.*,LICENSE,CHANGELOG}',
];
