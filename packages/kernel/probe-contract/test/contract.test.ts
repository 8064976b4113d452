import { join } from 'node:path';
import ts from 'typescript';
import * as contract from '../src';

// A change to one of these snapshots changes the contract, and takes a record in docs/decisions/.

/** The comment-free declarations of `index.ts` and of every file that they reach. */
function declarations() {
  const source = join(__dirname, '../src');
  const emitted = new Map<string, string>();
  const program = ts.createProgram([join(source, 'index.ts')], {
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    customConditions: ['@codegenie/source'],
    types: [],
    strict: true,
    declaration: true,
    emitDeclarationOnly: true,
    removeComments: true,
    newLine: ts.NewLineKind.LineFeed,
  });
  program.emit(undefined, (file, text) => emitted.set(file, text));
  const textOf = (name: string) => emitted.get(join(source, `${name}.d.ts`)) ?? 'not emitted';
  const reached = new Set(['index']);
  for (const name of reached) {
    for (const [, next] of textOf(name).matchAll(/['"]\.\/([\w-]+)['"]/g)) reached.add(next);
  }
  return [...reached]
    .sort()
    .map((name) => `// ${name}\n${textOf(name)}`)
    .join('\n');
}

test('the exported types are frozen', () => {
  expect(declarations()).toMatchSnapshot();
});

test('the defaults are frozen', () => {
  expect(contract.defineProbe({ name: 'sample', load: jest.fn() })).toMatchSnapshot();
});

test('the event names are frozen', () => {
  expect(contract.EVENT_NAMES).toMatchSnapshot();
});
