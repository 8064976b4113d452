// The calls that load a file. A specifier that starts with a dot is relative to the file.
import { posix } from 'node:path';
import { importFile } from '../../syntax/file-imports';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { argumentsOf, literalOf } from './context';

const FOLDER = String.raw`(?:__dir__|File\.dirname\(__FILE__\))`;
const PATH = String.raw`["']([^"'#]+)["']`;
const FROM_FOLDER = new RegExp(
  String.raw`^(?:File\.expand_path\(${PATH}, *${FOLDER}\)|File\.join\(${FOLDER}, *${PATH}\)|"#\{${FOLDER}\}([^"#]+)"|${FOLDER} *\+ *${PATH})$`,
);
const FROM_FILE = new RegExp(String.raw`^File\.expand_path\(${PATH}, *__FILE__\)$`);

function relative(path: string): string {
  const normal = posix.join('.', path);
  return normal.startsWith('../') ? normal : `./${normal}`;
}

function specifierOf(node: SyntaxNode, isRelative: boolean): string | undefined {
  const written = literalOf(node);
  if (written !== undefined) return isRelative ? relative(written) : written;
  const fromFile = FROM_FILE.exec(node.text)?.[1];
  if (fromFile !== undefined) return relative(fromFile.replace(/^\.\.\//, ''));
  const fromFolder = FROM_FOLDER.exec(node.text)?.slice(1).join('');
  return fromFolder === undefined ? undefined : relative(fromFolder);
}

export function readRequire(walker: Walker, call: SyntaxNode, name: string): void {
  if (!['require', 'require_relative', 'autoload'].includes(name)) return;
  const path = argumentsOf(call)[name === 'autoload' ? 1 : 0];
  if (path) importFile(walker, specifierOf(path, name === 'require_relative'), call.start);
}
