import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseYaml, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { Source } from '../model';
import type { NamedEntry } from '../named-lock';
import { archiveSource, digestsOf, gitSource, registrySource } from '../origin';
import { LOCKS } from './files';
import { podOf } from './podfile';

const PUBLIC_SPECS = /^trunk$|^https:\/\/(?:cdn\.cocoapods\.org|github\.com\/cocoapods\/specs)\b/i;

function externalSourceOf(root: Node, pod: string): Source | undefined {
  const option = (key: string): string | undefined =>
    textOf(at(root, 'CHECKOUT OPTIONS', pod, key) ?? at(root, 'EXTERNAL SOURCES', pod, key));
  const git = option(':git');
  if (git) return gitSource(git, option(':commit') ?? option(':tag') ?? option(':branch'));
  const archive = option(':http') ?? option(':podspec');
  return archive ? archiveSource(archive) : undefined;
}

/** Each subspec is an entry of its own, and they are merged into their pod. */
export const podfileLock = textFormat<readonly NamedEntry[]>(
  'podfile-lock',
  LOCKS['podfile-lock'],
  (text) => {
    const parsed = parseYaml(text);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    if (!at(root, 'COCOAPODS')) return badShape('a whole CocoaPods lock');
    const direct = new Set(textsOf(at(root, 'DEPENDENCIES')).map(podOf));
    const repositories = new Map(
      entriesOf(at(root, 'SPEC REPOS'))
        .filter(([url]) => !PUBLIC_SPECS.test(url))
        .flatMap(([url, pods]) => textsOf(pods).map((pod): [string, string] => [pod, url])),
    );
    const pods = new Map<string, NamedEntry & { requires: string[] }>();
    for (const item of itemsOf(at(root, 'PODS'))) {
      const [head = textOf(item) ?? '', needs] = entriesOf(item)[0] ?? [];
      const [, written, version] = /^(\S+) \(([^()]+)\)$/.exec(head) ?? [];
      if (written === undefined || version === undefined)
        return badShape('a CocoaPods lock', item.line);
      const name = podOf(written);
      const folder = textOf(at(root, 'EXTERNAL SOURCES', name, ':path'));
      const pod = pods.get(name) ?? {
        name,
        version,
        line: item.line,
        requires: [],
        isDirect: direct.has(name),
        // What npm or pub has put in a folder is still someone else's code.
        isLocal: folder !== undefined && !/node_modules\/|\.symlinks\//.test(folder),
        source:
          folder === undefined
            ? (externalSourceOf(root, name) ?? registrySource(repositories.get(name), []))
            : archiveSource(folder),
        digests: digestsOf([textOf(at(root, 'SPEC CHECKSUMS', name))], 'sha1'),
      };
      for (const need of textsOf(needs)) pod.requires.push(podOf(need));
      pods.set(name, pod);
    }
    return ok([...pods.values()]);
  },
);
