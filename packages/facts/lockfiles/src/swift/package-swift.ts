import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import type { Scope } from '../model';
import {
  callsIn,
  elementsOf,
  literalsIn,
  parseProgram,
  slashLexer,
  type Call,
  type Literals,
} from '../script-calls';
import { is, type Token } from '../script-tree';
import { MANIFESTS } from './files';
import { identityOf, nameOfId, nameOfUrl } from './names';

export type PackageSwift = Manifest & {
  readonly executables: readonly string[];
  readonly hasTests: boolean;
};

function spelled(tokens: readonly Token[]): string {
  return tokens
    .map(({ kind, text, items }) => {
      if (kind === 'group') return `(${spelled(items)})`;
      if (kind === 'string') return `"${text}"`;
      return text === ':' ? ': ' : text.trim();
    })
    .join('');
}

/** The requirement as Swift spells it, such as `from: "1.2.0"`. Null where it takes code to work out. */
function requirementOf(
  { named, positional }: Call,
  literal: Literals,
): Pick<Request, 'range' | 'rangeLine'> {
  for (const label of ['from', 'exact', 'branch', 'revision']) {
    const value = literal(named.get(label));
    if (value) return { range: `${label}: "${value.text}"`, rangeLine: value.line };
  }
  const [tokens = []] = positional;
  const range = spelled(tokens);
  const isPlain = /^(?:\.\w+\((?:from: )?"[^"\\]+"\)|"[^"\\]+"\.\.[.<]"[^"\\]+")$/.test(range);
  return isPlain ? { range, rangeLine: tokens[0]?.line } : { range: null };
}

/** A package is for development if test targets name it and nothing else does. */
function scopeFinder(
  tokens: readonly Token[],
  calls: readonly Call[],
): (identity: string) => Scope {
  const packageItems = new Set(
    calls.filter(({ name }) => name === 'package').map(({ items }) => items),
  );
  const testItems = new Set(
    calls.filter(({ name }) => name === 'testTarget').map(({ items }) => items),
  );
  const inTests = new Set<string>();
  const elsewhere = new Set<string>();
  function collect(from: readonly Token[], names: Set<string>): void {
    for (const { kind, text, items } of from) {
      if (kind === 'string') names.add(text.toLowerCase());
      else if (!packageItems.has(items)) collect(items, testItems.has(items) ? inTests : names);
    }
  }
  collect(tokens, elsewhere);
  return (identity) => (inTests.has(identity) && !elsewhere.has(identity) ? 'dev' : 'runtime');
}

/** The elements of `dependencies:` that are no `.package(…)`, and name nothing that this file defines. */
function foreignLines(root: Call, calls: readonly Call[]): number[] {
  if (calls.some(({ name }) => name === 'package')) return [];
  return elementsOf(root.named.get('dependencies')).flatMap(([first]) =>
    first && !is(first, 'symbol') ? first.line : [],
  );
}

export const packageSwift = textFormat<PackageSwift>(
  'package-swift',
  MANIFESTS['package-swift'],
  (text) => {
    const parsed = parseProgram(text, slashLexer);
    if (!parsed.ok) return parsed;
    const calls = callsIn(parsed.value);
    const root = calls.find(({ name }) => name === 'Package');
    if (!root) return badShape('a Swift package manifest');
    const literal = literalsIn(parsed.value);
    const scopeOf = scopeFinder(parsed.value, calls);
    const certain = new Set(
      elementsOf(root.named.get('dependencies')).map((element) => element[2]?.items),
    );
    const requests: Request[] = [];
    const computed = [
      ...foreignLines(root, calls),
      // A binary from a URL has neither a package's name nor a version.
      ...calls.flatMap(({ name, named, line }) =>
        name === 'binaryTarget' && named.has('url') ? line : [],
      ),
    ];
    for (const call of calls.filter(
      ({ name, receiver }) => name === 'package' && receiver !== undefined,
    )) {
      const [url, id, folder] = ['url', 'id', 'path'].map((label) =>
        literal(call.named.get(label)),
      );
      const place = url ?? id ?? folder;
      if (!place) {
        computed.push(call.line);
        continue;
      }
      const name = id ? nameOfId(id.text) : nameOfUrl(place.text);
      const known = literal(call.named.get('name'))?.text ?? id?.text ?? identityOf(name);
      const scope = scopeOf(known.toLowerCase());
      const isLoose = !certain.has(call.items);
      requests.push({
        name,
        ...requirementOf(call, literal),
        scope,
        line: place.line,
        folder: folder?.text,
        isLoose,
      });
    }
    const namesOf = (kind: string): string[] =>
      calls.flatMap(({ name, named }) =>
        name === kind ? (literal(named.get('name'))?.text ?? []) : [],
      );
    const tools = /^\/\/ ?swift-tools-version: ?([\d.]+)/i.exec(text)?.[1];
    return ok({
      name: literal(root.named.get('name'))?.text ?? null,
      version: null,
      requests,
      computed,
      runtimes: tools ? [{ name: 'swift', version: tools, isMinimum: true, line: 1 }] : [],
      executables: namesOf('executableTarget'),
      hasTests: calls.some(({ name }) => name === 'testTarget'),
    });
  },
);
