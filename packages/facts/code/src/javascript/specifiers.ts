// The order in which a specifier is tried: as a path, as a tsconfig's or a bundler's alias, and then as a package.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { ImportRow } from '../facts';
import type { AliasLookup } from './aliases';
import type { Config } from './configs';
import { entriesOf, findInFolder, findPath, firstFound } from './file-lookup';
import { isRelative, pathIn } from '../folders';
import { findBuilt, findInPackage, targetsOf, type Request } from './package-entries';
import { splitSpecifier, type Packages } from './packages';

export type Resolved = Pick<ImportRow, 'target' | 'package'>;

export interface Importer extends Request {
  readonly file: string;
  readonly config: Config | undefined;
  readonly aliases: AliasLookup | undefined;
  readonly packages: Packages;
}

export const UNRESOLVED: Resolved = { target: null, package: null };

const PACKAGE_NAME = /^(?:@[a-z\d][\w.-]*\/[\w.-]+|[a-z\d][\w.-]*)$/i;
const RUNTIME_MODULE = /^(?:node|bun|cloudflare):[\w-]+$/;
const IN_REGISTRY = /^(?:npm|jsr):\/?((?:@[\w.-]+\/)?[\w.-]+)/;

function inRepository(target: string | undefined): Resolved {
  return { target: target ?? null, package: null };
}

/** Without a bundler's `loader!` before it and `?query` or `#fragment` after it. */
function bare(specifier: string): string {
  const path = specifier.slice(specifier.lastIndexOf('!') + 1);
  const end = path.slice(1).search(/[?#]/);
  return end === -1 ? path : path.slice(0, end + 1);
}

function findRelative(specifier: string, importer: Importer): string | undefined {
  const path = pathIn(posix.dirname(importer.file), specifier);
  const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
  const found = isFolder ? findInFolder(path, importer) : findPath(path, importer);
  const own = importer.packageAt(path);
  return found ?? (own && findBuilt(entriesOf(own, importer), path, importer));
}

function findAliased(specifier: string, importer: Importer): string | undefined {
  const baseUrl = importer.config?.baseUrl;
  const match = importer.config?.aliasOf(specifier);
  const fromBase = baseUrl === undefined ? [] : [pathIn(baseUrl, specifier)];
  const places = match?.targets.map((target) => pathIn('.', match.fill(target))) ?? fromBase;
  return firstFound(places, (path) => findPath(path, importer));
}

function findByAlias(specifier: string, importer: Importer): string | undefined {
  return firstFound(importer.aliases?.(specifier) ?? [], (path) => findPath(path, importer));
}

/** A declared package keeps its name: an alias of it is mostly a test's stand-in, or a shortcut to its sources. */
function findBundled(specifier: string, importer: Importer): string | undefined {
  if (!importer.aliases?.(specifier).length || isBuiltin(specifier)) return undefined;
  const provider = importer.packages.providerOf(splitSpecifier(specifier).name, importer.file);
  return provider === 'undeclared' ? findByAlias(specifier, importer) : undefined;
}

/** Whether a name that no package.json declares is more likely a bundler's or a tsconfig's alias. */
function isAlias(specifier: string, importer: Importer): boolean {
  if (isBuiltin(specifier)) return false;
  const match = importer.config?.aliasOf(specifier);
  if (match && match.pattern !== '*')
    return !match.targets.some((target) => target.includes('node_modules/'));
  const root = importer.packages.scopeOf(importer.file)?.folder ?? '.';
  const isHere = (folder: string): boolean =>
    findPath(pathIn(folder, specifier), importer) !== undefined;
  return specifier.includes('/') && [root, pathIn(root, 'src')].some(isHere);
}

function resolvePackage(specifier: string, importer: Importer): Resolved {
  const { name, subpath } = splitSpecifier(specifier);
  const outside = IN_REGISTRY.exec(specifier)?.[1] ?? RUNTIME_MODULE.exec(name)?.[0];
  if (outside !== undefined) return { target: null, package: outside };
  const scope = importer.packages.scopeOf(importer.file);
  const isSelf = scope?.name === name && scope.exports !== null;
  const provider = isSelf ? scope : importer.packages.providerOf(name, importer.file);
  if (typeof provider !== 'string' && !isBuiltin(specifier))
    return inRepository(
      findInPackage(provider.folder, subpath, importer) ?? findByAlias(specifier, importer),
    );
  if (provider === 'missing' || !PACKAGE_NAME.test(name)) return UNRESOLVED;
  return provider === 'undeclared' && isAlias(specifier, importer)
    ? UNRESOLVED
    : { target: null, package: name };
}

function resolvePrivate(specifier: string, importer: Importer): Resolved {
  const scope = importer.packages.scopeOf(importer.file);
  if (!scope) return UNRESOLVED;
  const found = firstFound(targetsOf(scope.imports, specifier, importer), (target) => {
    const resolved = isRelative(target)
      ? inRepository(findBuilt([pathIn(scope.folder, target)], scope.folder, importer))
      : resolvePackage(target, importer);
    return (resolved.target ?? resolved.package) === null ? undefined : resolved;
  });
  return found ?? UNRESOLVED;
}

export function resolveSpecifier(written: string, importer: Importer): Resolved {
  const specifier = bare(written);
  // A file's own name may hold `!` or `#`.
  if (isRelative(specifier) || isRelative(written))
    return inRepository(
      firstFound([...new Set([written, specifier])].filter(isRelative), (one) =>
        findRelative(one, importer),
      ),
    );
  if (specifier === '') return UNRESOLVED;
  // At run time a built-in wins over a file of its name under `baseUrl`, but not in TypeScript.
  const aliased =
    importer.isTyped || !isBuiltin(specifier) ? findAliased(specifier, importer) : undefined;
  const found = aliased ?? findBundled(specifier, importer);
  if (found !== undefined) return inRepository(found);
  return specifier.startsWith('#')
    ? resolvePrivate(specifier, importer)
    : resolvePackage(specifier, importer);
}
