// Has the compiler judge whether code that was written for a release still compiles. Each released
// value has to fit today's, and each released type has to fit both ways, since users both read and
// construct them. What may grow all the same is in the release's `additions.json`.
import { join } from 'node:path';
import ts from 'typescript';
import { readJson } from '../../fence/workspaces.mjs';

const OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ['lib.es2023.d.ts'],
  types: ['node'],
};

/** Private members and unique symbols would make two copies of one declaration differ. */
function structural(text) {
  return text
    .replace(/^ *#private;\n/gm, '')
    .replace(/const (\w+): unique symbol/g, 'const $1: "$1"');
}

/** An addition edits one released declaration, so that all else about its type is still checked. */
function withAdditions(text, additions) {
  return additions.reduce((edited, { file, after, add }) => {
    if (!edited.includes(after)) throw new Error(`additions.json: ${file} has no ${after}`);
    return edited.replace(after, () => after + add);
  }, text);
}

function* claimsOf(entry, index, { file, values, types }, folder) {
  const was = `was${index}`;
  const is = `is${index}`;
  yield [
    entry,
    `import * as ${was} from ${JSON.stringify(join(folder, file.replace('.d.ts', '')))};`,
  ];
  yield [entry, `import * as ${is} from '${entry}';`];
  for (const name of values)
    yield [`${entry} ${name}`, `{ const _: typeof ${was}.${name} = ${is}.${name}; }`];
  for (const [name, count] of Object.entries(types)) {
    const type = count === 0 ? name : `${name}<${Array(count).fill('any').join()}>`;
    yield [`${entry} ${name}, when read`, `(given: ${is}.${type}): ${was}.${type} => given;`];
    yield [
      `${entry} ${name}, when constructed`,
      `(given: ${was}.${type}): ${is}.${type} => given;`,
    ];
  }
}

/** `folder` holds the release's declarations, and `checkout` today's built packages. */
export function typeBreaks(checkout, folder, entries) {
  const claims = Object.entries(entries).flatMap(([entry, exported], index) => [
    ...claimsOf(entry, index, exported, folder),
  ]);
  const additions = readJson(folder, 'additions.json');
  const main = join(checkout, 'compatibility.ts');
  const paths = Object.fromEntries(
    Object.entries(entries).map(([entry, { file }]) => [entry, join(folder, file)]),
  );
  const options = { ...OPTIONS, typeRoots: [join(checkout, 'node_modules/@types')] };
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.readFile = (path) => {
    if (path === main) return claims.map(([, line]) => line).join('\n');
    const text = ts.sys.readFile(path);
    if (text === undefined || path.includes('/node_modules/')) return text;
    const own = additions.filter(({ file }) => join(folder, 'types', file) === path);
    return structural(withAdditions(text, own));
  };
  const cache = ts.createModuleResolutionCache(checkout, (name) => name, options);
  host.resolveModuleNameLiterals = (literals, from) =>
    literals.map(({ text }) =>
      from.startsWith(folder) && text in paths
        ? { resolvedModule: { resolvedFileName: paths[text], extension: ts.Extension.Dts } }
        : ts.resolveModuleName(text.replace(/^today:/, ''), from, options, host, cache),
    );
  const program = ts.createProgram([main], options, host);
  const source = program.getSourceFile(main);
  return program.getSemanticDiagnostics(source).map(({ start, messageText }) => {
    const [label] = claims[source.getLineAndCharacterOfPosition(start).line];
    const reasons = ts.flattenDiagnosticMessageText(messageText, '\n').split('\n');
    return `${label}: ${reasons
      .at(-1)
      .trim()
      .replace(/import\("[^"]*"\)\./g, '')
      .slice(0, 240)}`;
  });
}
