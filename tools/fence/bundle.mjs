import { Linter } from 'eslint';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LLM_SDKS, NETWORK_BUILTINS, NETWORK_GLOBALS, specifierPattern } from '../lint/modules.mjs';
import { readJson } from './workspaces.mjs';

const METAFILE = 'dist/metafile-esm.json';
const LLM_SDK = specifierPattern(LLM_SDKS);
const NETWORK_BUILTIN = specifierPattern(NETWORK_BUILTINS);

/** Since its second major version, the SDK has its client and its HTTP servers in packages of their own. */
const MCP_BEYOND_STDIO =
  /@modelcontextprotocol\/(?:(?!sdk\/|server\/|core\/)|sdk\/.*\/(?:client\/|auth\/|[^/]*(?:sse|http|express|websocket)[^/]*$))/i;

const restrict = (selector, message) => ({ selector, message });

/** A parser tells the global `fetch` from a method, a local or a word in a string. */
const OUTPUT_RULES = {
  languageOptions: { globals: { global: 'readonly', self: 'readonly' } },
  linterOptions: { noInlineConfig: true },
  rules: {
    'no-restricted-globals': [
      'error',
      { globals: NETWORK_GLOBALS, checkGlobalObject: true, globalObjects: ['global'] },
    ],
    'no-restricted-syntax': [
      'error',
      ...[
        `ImportExpression[source.value=${NETWORK_BUILTIN}]`,
        `CallExpression[callee.name='require'][arguments.0.value=${NETWORK_BUILTIN}]`,
        `CallExpression[callee.property.name='getBuiltinModule'][arguments.0.value=${NETWORK_BUILTIN}]`,
        // Minifying renames a `require` made by `createRequire`, but the prefix gives it away.
        `CallExpression[arguments.0.value=/^node:/][arguments.0.value=${NETWORK_BUILTIN}]`,
      ].map((selector) => restrict(selector, 'Unexpected load of a network built-in.')),
    ],
  },
};

function inputBreaches([path, { imports }]) {
  const [, ...owners] = path.split('node_modules/');
  const external = imports.filter((found) => found.external).map((found) => found.path);
  return [
    ...(owners.some((owner) => LLM_SDK.test(owner)) ? [`${path} is part of an LLM SDK`] : []),
    ...(MCP_BEYOND_STDIO.test(path) ? [`${path} is an MCP transport other than stdio`] : []),
    ...external
      .filter((name) => LLM_SDK.test(name) || NETWORK_BUILTIN.test(name))
      .map((name) => `${path} imports ${name}`),
  ];
}

function outputBreaches(app, file) {
  const sourceType = file.endsWith('.mjs') ? 'module' : 'commonjs';
  return new Linter()
    .verify(readFileSync(join(app, 'dist', file), 'utf8'), [
      OUTPUT_RULES,
      { languageOptions: { sourceType } },
    ])
    .filter(({ severity }) => severity === 2)
    .map(({ line, message }) => `dist/${file}:${line} ${message}`);
}

/** What the bundle of the app in this folder must not hold, by its metafile and by its code. */
export function bundleBreaches(app) {
  if (!existsSync(join(app, METAFILE))) return [`${METAFILE} is missing: build the app first`];
  const chunks = readdirSync(join(app, 'dist'), { recursive: true }).filter((file) =>
    /\.[cm]?js$/.test(file),
  );
  if (chunks.length === 0) return ['dist holds no code: build the app first'];
  const breaches = [
    ...readdirSync(join(app, 'dist'))
      .filter((file) => file.startsWith('metafile-'))
      .flatMap((file) => Object.entries(readJson(app, `dist/${file}`).inputs))
      .flatMap(inputBreaches),
    ...chunks.sort().flatMap((file) => outputBreaches(app, file)),
  ];
  return [...new Set(breaches)];
}
