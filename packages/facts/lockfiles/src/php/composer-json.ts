import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseJson, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import { MANIFESTS } from './files';
import { linksIn, namesIn, type Link } from './links';

export type ComposerJson = {
  readonly name: string | null;
  readonly version: string | null;
  readonly description: string | null;
  readonly requires: readonly Link[];
  readonly devRequires: readonly Link[];
  readonly replaces: readonly string[];
  readonly provides: readonly string[];
  /** The globs of its `path` repositories. */
  readonly paths: readonly string[];
  readonly scripts: readonly { readonly name: string; readonly command: string }[];
  readonly php: readonly { readonly version: string; readonly line: number }[];
};

/** `repositories` is a list, or a map by name. */
function pathsIn(repositories: Node | undefined): string[] {
  return [...itemsOf(repositories), ...entriesOf(repositories).map(([, value]) => value)]
    .filter((repository) => textOf(at(repository, 'type')) === 'path')
    .flatMap((repository) => textOf(at(repository, 'url')) ?? []);
}

function phpPinsIn(root: Node): ComposerJson['php'] {
  return [at(root, 'require', 'php'), at(root, 'config', 'platform', 'php')].flatMap((pin) =>
    pin?.kind === 'scalar' && typeof pin.value === 'string'
      ? { version: pin.value, line: pin.line }
      : [],
  );
}

export const composerJson = textFormat<ComposerJson>(
  'composer-json',
  MANIFESTS['composer-json'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    if (root.kind !== 'map') return badShape('a JSON object', root.line);
    return ok({
      name: textOf(at(root, 'name'))?.toLowerCase() ?? null,
      version: textOf(at(root, 'version')) ?? null,
      description: textOf(at(root, 'description')) ?? null,
      requires: linksIn(at(root, 'require')),
      devRequires: linksIn(at(root, 'require-dev')),
      replaces: namesIn(at(root, 'replace')),
      provides: namesIn(at(root, 'provide')),
      paths: pathsIn(at(root, 'repositories')),
      scripts: entriesOf(at(root, 'scripts'))
        .map(([name, steps]) => ({ name, command: textsOf(steps).join(' && ') }))
        .filter(({ command }) => command !== ''),
      php: phpPinsIn(root),
    });
  },
);
