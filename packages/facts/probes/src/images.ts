// Container images, as Dockerfiles, Compose files and CI pipelines name them.
import * as z from 'zod';
import { evidence, maybeText } from './fields';

export const imageSchema = z.strictObject({
  registry: maybeText,
  repository: z.string(),
  tag: maybeText,
  digest: maybeText,
});

/** A place where a container or a pipeline pins a runtime. `build_system` collects them. */
export const runtimePinSchema = z.strictObject({
  name: z.string(),
  version: z.string(),
  ...evidence,
});

export type Image = z.infer<typeof imageSchema>;
export type PinRow = z.infer<typeof runtimePinSchema>;

const RUNTIME_IMAGES: readonly (readonly [name: string, repository: RegExp])[] = [
  ['node', /^(?:(?:docker\/)?library\/|cimg\/|circleci\/)?node$/],
  ['python', /^(?:(?:docker\/)?library\/|cimg\/|circleci\/)?python$/],
  ['go', /^(?:(?:(?:docker\/)?library\/|circleci\/)?golang|cimg\/go)$/],
  ['ruby', /^(?:(?:docker\/)?library\/|cimg\/|circleci\/)?ruby$/],
  ['rust', /^(?:(?:docker\/)?library\/|cimg\/)?rust$/],
  ['php', /^(?:(?:docker\/)?library\/|cimg\/)?php$/],
  [
    'java',
    /^(?:(?:docker\/)?library\/|cimg\/)?(?:openjdk|eclipse-temurin|amazoncorretto|sapmachine)$/,
  ],
  ['dotnet', /^dotnet\/(?:sdk|aspnet|runtime|runtime-deps)$/],
  ['bun', /^oven\/bun$/],
  ['deno', /^denoland\/deno$/],
];

function known(part: string | undefined): string | null {
  return part === undefined || part === '' || part.includes('$') ? null : part;
}

/** Null where a variable hides the repository. The registry is given only where it is written. */
export function parseImage(reference: string): Image | null {
  // A variable's own `:-` is no tag.
  const [path = '', digest] = reference.replace(/\$\{[^{}]*\}/g, '$').split('@');
  const colon = path.indexOf(':', path.lastIndexOf('/') + 1);
  const [name, tag] = colon < 0 ? [path] : [path.slice(0, colon), path.slice(colon + 1)];
  const [first = '', ...rest] = name.split('/');
  const hasRegistry = rest.length > 0 && (/[.:A-Z]/.test(first) || first === 'localhost');
  const repository = known(hasRegistry ? rest.join('/') : name);
  if (repository === null || /[\s{}]/.test(path)) return null;
  return {
    registry: hasRegistry ? known(first) : null,
    repository,
    tag: known(tag),
    digest: known(digest),
  };
}

/** The runtime that an official image pins: `node:20-alpine` is node 20. */
export function runtimeOfImage(reference: string): Pick<PinRow, 'name' | 'version'> | undefined {
  const image = parseImage(reference);
  const name = RUNTIME_IMAGES.find(([, repository]) =>
    repository.test(image?.repository ?? ''),
  )?.[0];
  const version = /^\d+(?:\.\d+)*/.exec(image?.tag ?? '')?.[0];
  return name === undefined || version === undefined ? undefined : { name, version };
}
