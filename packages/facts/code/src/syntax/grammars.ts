// tree-sitter and its grammars, as WebAssembly. A build holds a compressed copy of each, which
// `tools/build/grammars.mjs` makes. Run from its source, this package reads them from their packages.
import { CodegenieError } from '@codegenie/errors';
import { readFile } from '@codegenie/safe-fs';
import { channel } from 'node:diagnostics_channel';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';
import { cursorOf, type Cursor } from './cursor';
import { GRAMMARS, type Grammar } from './grammar-files';

const WORKSPACE_MODULES = '../../../../../node_modules';
const LARGEST_BYTES = 2 ** 24;

export interface LoadedParser {
  readonly parser: Parser;
  readonly cursor: Cursor;
}

let started: Promise<Cursor> | undefined;

function bytesOf(name: keyof typeof GRAMMARS): Uint8Array {
  const isBuilt = !__filename.endsWith('.ts');
  const path = isBuilt
    ? join(__dirname, 'grammars', `${name}.wasm.gz`)
    : join(__dirname, WORKSPACE_MODULES, GRAMMARS[name]);
  const file = readFile(path, LARGEST_BYTES);
  if (!file.ok) throw new Error(`${path} is ${file.problem}`);
  return isBuilt ? gunzipSync(file.value) : file.value;
}

async function startRuntime(): Promise<Cursor> {
  // V8's flags are the process's, so it is for the app to tune them.
  channel('codegenie:tree-sitter').publish({});
  const runtime = { wasmBinary: bytesOf('runtime') };
  await Parser.init(runtime);
  return cursorOf(runtime);
}

export async function loadParser(grammar: Grammar): Promise<LoadedParser> {
  try {
    const cursor = await (started ??= startRuntime());
    return { parser: new Parser().setLanguage(await Language.load(bytesOf(grammar))), cursor };
  } catch (cause) {
    const message = `the grammar for ${grammar} cannot be loaded`;
    throw new CodegenieError('PARSER_UNAVAILABLE', message, 'install codegenie again', { cause });
  }
}
