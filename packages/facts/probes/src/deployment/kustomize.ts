import { err, ok } from '@codegenie/errors';
import { at, itemsOf, parseYaml, textOf, textsOf, type Node } from '@codegenie/parsers';
import { sortedOnce, textReader } from '@codegenie/probe-kit';
import { imagesWrittenIn } from './values';

function overriddenImage(node: Node): string[] {
  const name = textOf(at(node, 'newName')) ?? textOf(at(node, 'name'));
  const tag = textOf(at(node, 'newTag'));
  const digest = textOf(at(node, 'digest'));
  if (name === undefined) return [];
  const untagged = tag === undefined ? name : name.replace(/:[^:/]*$/, '');
  return [
    untagged + (tag === undefined ? '' : `:${tag}`) + (digest === undefined ? '' : `@${digest}`),
  ];
}

/** Paths only: a patch written in place may hold values that must not be kept. */
function patchFilesIn(root: Node): string[] {
  const paths = [
    ...itemsOf(at(root, 'patches')).flatMap(
      (patch) => textOf(at(patch, 'path')) ?? textOf(patch) ?? [],
    ),
    ...textsOf(at(root, 'patchesStrategicMerge')),
  ];
  return paths.filter((path) => /^\S+\.(?:ya?ml|json)$/.test(path));
}

function patchedImagesIn(root: Node): string[] {
  return ['patches', 'patchesJson6902', 'patchesStrategicMerge']
    .flatMap((key) => itemsOf(at(root, key)))
    .flatMap((patch) => imagesWrittenIn(textOf(at(patch, 'patch') ?? patch) ?? ''));
}

export const kustomization = textReader<{
  resources: string[];
  images: string[];
  patchFiles: string[];
}>('kustomization', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (root.kind !== 'map')
    return err({ code: 'BAD_SHAPE', message: 'the file is not a kustomization' });
  return ok({
    resources: sortedOnce(
      ['resources', 'bases', 'components'].flatMap((key) => textsOf(at(root, key))),
    ),
    images: sortedOnce([
      ...itemsOf(at(root, 'images')).flatMap(overriddenImage),
      ...patchedImagesIn(root),
    ]),
    patchFiles: patchFilesIn(root),
  });
});
