// The images among settings that have no schema: Helm's values, and the `spec` of a custom resource.
import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import type { FileReader } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';

const IMAGE_KEY = /^images?$|^imageName$|Images?$|_images?$/;
/** A setting such as `logoImage` holds a picture. */
const PICTURE = /^(?:https?|data):|\.(?:png|jpe?g|gif|svg|webp|ico)$/i;
const SETTING =
  /registry|repo|(?:^auth|pass(?:word)?|secrets?|token|key|credentials?|user(?:name)?|login)$/i;
const REFERENCE =
  /^(?:\$\{\w+\}\/)?(?:[a-z\d][a-z\d._-]*(?::\d+)?\/){0,9}[a-z\d._-]*(?:[:@]\w[\w.:@-]*)?$/;
/** `image: name:tag`, or the `value` of a JSON patch whose `path` leads to an image. */
const WRITTEN_OUT =
  /\bimage["']?(?::|,?\s+"?value"?:) +["']?((?:[\w.-]{1,100}(?::\d+)?\/){0,9}[\w.-]{1,100}[:@]\w[\w.:@-]*)["']?,?\s*(?:#|$)/gm;

/** `path` is where the values have it. An `image` that starts with `:` is only a tag. */
export type Image = { image: string; path: string; registry?: string };

export function hasVersion(image: string): boolean {
  return /[:@][^/]*$/.test(image);
}

/** An image is nearly always a string or `{ registry, repository, tag, digest }`. */
function imageAt(node: Node): string | undefined {
  const part = (key: string, lead = ''): string =>
    textOf(at(node, key)) ? lead + (textOf(at(node, key)) ?? '') : '';
  const tag = part(at(node, 'tag') ? 'tag' : 'version', ':');
  const isTagged = at(node, 'tag') !== undefined || tag !== '';
  const name = isTagged ? part('name') || part('image') : '';
  const repository = part('repository') || [part('repo'), name].filter(Boolean).join('/');
  if (repository === '' && node.kind !== 'scalar') return undefined;
  if (node.kind === 'scalar')
    return typeof node.value === 'string' && node.value !== '' ? node.value : undefined;
  return (
    [part('registry'), repository].filter((one) => one !== '').join('/') + tag + part('digest', '@')
  );
}

function placed(image: string, path: string, node: Node): Image[] {
  const registry = textOf(at(node, 'registry'));
  return PICTURE.test(image) ? [] : [{ image, path, ...(registry && { registry }) }];
}

function tagIn(node: Node, path: string): Image[] {
  const tag = textOf(at(node, 'tag'));
  return tag ? [{ image: `:${tag}`, path }] : [];
}

/** Under `images`, settings stand beside the images, so a plain string needs a tag or a path. */
function listedImages(node: Node, path: string): Image[] {
  const members = [...entriesOf(node), ...itemsOf(node).map((item) => ['', item] as const)];
  return members.flatMap(([name, member]) => {
    const image = imageAt(member);
    if (IMAGE_KEY.test(name)) return imagesIn(member, name, path);
    if (image === undefined)
      return [...tagIn(member, `${path}.${name}`), ...imagesIn(member, name, path)];
    const isSetting = member.kind === 'scalar' && (!/[:/]/.test(image) || SETTING.test(name));
    return isSetting ? [] : placed(image, `${path}.${name}`, member);
  });
}

export function imagesIn(node: Node, key = '', above = ''): Image[] {
  const path = above === '' ? key : `${above}.${key}`;
  const image = IMAGE_KEY.test(key) ? imageAt(node) : undefined;
  if (image !== undefined) return placed(image, path, node);
  if (/images$/i.test(key)) return listedImages(node, path);
  return [
    ...(IMAGE_KEY.test(key) ? tagIn(node, path) : []),
    ...entriesOf(node).flatMap(([name, child]) => imagesIn(child, name, path)),
    ...itemsOf(node).flatMap((item) => imagesIn(item, '', path)),
  ];
}

export function isOnlyTag({ image }: Image): boolean {
  return image.startsWith(':');
}

/** Those with a tag or a digest, in text that is no YAML yet or that is kept in a string. */
export function imagesWrittenIn(text: string): string[] {
  const code = text.replace(/^[ \t]*#.*|\{\{-? ?\/\*[^]*?(?:\*\/|$(?![^]))/gm, '');
  return Array.from(code.matchAll(WRITTEN_OUT), ([, image = '']) => image);
}

function readerOf(id: string, keeps: (one: Image) => boolean): FileReader<Image[]> {
  return textReader(id, (text) => {
    const parsed = parseYaml(text);
    if (parsed.ok) return ok(imagesIn(parsed.value).filter(keeps));
    return parsed.problem.code === 'EMPTY_FILE' ? ok([]) : parsed;
  });
}

export const valuesFile = readerOf('values', () => true);

/** For a file that may be something else, such as a translation. */
export const possibleValuesFile = readerOf('possible-values', ({ image }) => REFERENCE.test(image));
