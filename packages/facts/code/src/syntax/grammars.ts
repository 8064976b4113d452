// tree-sitter and its grammars, as WebAssembly. A build holds a compressed copy of each, which
// `tools/build/grammars.mjs` makes. Run from its source, this package reads them from their packages.
import { CodegenieError } from '@codegenie/errors';
import { readFile } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';
import { GRAMMARS, type Grammar } from './grammar-files';

const WORKSPACE_MODULES = '../../../../../node_modules';
const LARGEST_BYTES = 2 ** 24;

let started: Promise<void> | undefined;

function bytesOf(name: keyof typeof GRAMMARS): Uint8Array {
  const isBuilt = !__filename.endsWith('.ts');
  const path = isBuilt
    ? join(__dirname, 'grammars', `${name}.wasm.gz`)
    : join(__dirname, WORKSPACE_MODULES, GRAMMARS[name]);
  const file = readFile(path, LARGEST_BYTES);
  if (!file.ok) throw new Error(`${path} is ${file.problem}`);
  return isBuilt ? gunzipSync(file.value) : file.value;
}

export async function loadParser(grammar: Grammar): Promise<Parser> {
  try {
    await (started ??= Parser.init({ wasmBinary: bytesOf('runtime') }));
    return new Parser().setLanguage(await Language.load(bytesOf(grammar)));
  } catch (cause) {
    const message = `the grammar for ${grammar} cannot be loaded`;
    throw new CodegenieError('PARSER_UNAVAILABLE', message, 'install codegenie again', { cause });
  }
}
