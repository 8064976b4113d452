// Compares our parsers with libraries, for docs/decisions/own-parsers.md. Each figure is the median
// CPU time of fresh processes, taken in turns, since a gather never gets to run warm.
// Usage: node tools/measure/parsers.mjs <folder with the libraries installed> <file>...
import { buildSync } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

const RUNS = 5;
const ROOT = join(import.meta.dirname, '../..');
const PARSERS = `${ROOT}/packages/base/parsers/src`;
const PROBES = `${ROOT}/packages/facts/probes/src`;

const TREE_SITTER = `async (m, text) => {
  await m.Parser.init();
  const grammar = require.resolve('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm');
  return new m.Parser().setLanguage(await m.Language.load(grammar)).parse(text).rootNode;
}`;

/** A file's name → each candidate's module, and how it is called. Ours is first. */
const FORMATS = [
  [
    /\.json$/,
    [`${PARSERS}/json/direct.ts`, '(m, text) => m.readDirectly(text, "json")'],
    ['jsonc-parser', '(m, text) => m.parseTree(text)'],
    ['@humanwhocodes/momoa', '(m, text) => m.parse(text)'],
  ],
  [
    /\.ya?ml$/,
    [`${PARSERS}/yaml/line-reader.ts`, '(m, text) => m.readByLines(text, {})'],
    ['yaml', '(m, text) => m.parseAllDocuments(text, { uniqueKeys: false })'],
    ['js-yaml', '(m, text) => m.loadAll(text)'],
  ],
  [
    /\.(?:toml|lock)$/,
    [`${PARSERS}/toml/parse.ts`, '(m, text) => m.parseToml(text)'],
    ['toml-eslint-parser', '(m, text) => m.parseTOML(text)'],
    ['smol-toml', '(m, text) => m.parse(text)'],
  ],
  [
    /\.tf$/,
    [`${PROBES}/deployment/hcl.ts`, '(m, text) => m.parseHcl(text)'],
    ['web-tree-sitter', TREE_SITTER],
    ['@cdktf/hcl2json', '(m, text) => m.parse("main.tf", text)'],
  ],
  [
    /Dockerfile$/,
    [`${PROBES}/containers/instructions.ts`, '(m, text) => m.instructionsOf(text)'],
    ['dockerfile-ast', '(m, text) => m.DockerfileParser.parse(text)'],
  ],
];

const [libraries, ...files] = process.argv.slice(2).map((path) => resolve(path));

/** Bundled, as an app would have it, unless it finds its WebAssembly by its own path. */
function moduleFor(name, index) {
  if (/tree-sitter|hcl2json/.test(name)) return name;
  const outfile = join(libraries, `candidate-${index}.cjs`);
  buildSync({
    stdin: { contents: `module.exports = require(${JSON.stringify(name)})`, resolveDir: libraries },
    nodePaths: [join(ROOT, 'node_modules')],
    conditions: ['@codegenie/source'],
    mainFields: ['module', 'main'],
    platform: 'node',
    bundle: true,
    minify: true,
    outfile,
  });
  return outfile;
}

function measure({ module, call }, file) {
  const script = `const text = require('fs').readFileSync(${JSON.stringify(file)}, 'utf8');
    const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
    const start = cpu();
    const loaded = require(${JSON.stringify(module)});
    const ready = cpu();
    (async () => (${call})(loaded, text))()
      .then((tree) => !tree || tree.ok === false ? 'refused' : 'read', (error) => error.name)
      .then((end) => console.log(JSON.stringify({ load: ready - start, parse: cpu() - ready, end })));`;
  const options = { cwd: libraries, encoding: 'utf8', timeout: 30_000 };
  const { stdout, signal } = spawnSync(process.execPath, ['-e', script], options);
  return stdout ? JSON.parse(stdout) : { load: NaN, parse: NaN, end: signal ?? 'crashed' };
}

for (const file of files) {
  const [, ...listed] = FORMATS.find(([pattern]) => pattern.test(file));
  const candidates = listed.map(([name, call], index) => ({
    name: index === 0 ? 'ours' : name,
    module: moduleFor(name, index),
    call,
  }));
  const rounds = Array.from({ length: RUNS }, () => candidates.map((one) => measure(one, file)));
  console.log(`${basename(file)}, ${Math.ceil(statSync(file).size / 1000)} KB`);
  candidates.forEach(({ name }, index) => {
    const sorted = (key) => rounds.map((round) => round[index][key]).sort((a, b) => a - b);
    const median = (key) => sorted(key)[RUNS >> 1].toFixed(1);
    const { end } = rounds[0][index];
    console.log(`  ${name}: load ${median('load')} ms, parse ${median('parse')} ms, ${end}`);
  });
}
