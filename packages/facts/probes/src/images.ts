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

type Runtime = Pick<PinRow, 'name' | 'version'>;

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
  ['dotnet', /^dotnet\/(?:core\/)?(?:sdk|aspnet|runtime|runtime-deps)$/],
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

/** Images that are named for something else, and give their runtime in the tag or at the end of the name. */
const CARRIERS: readonly (readonly [name: string, reference: RegExp])[] = [
  [
    'java',
    /^(?:(?:docker\/)?library\/)?(?:maven|gradle|tomcat|jetty|clojure):(?:.*-)?(?:jdk|jre|openjdk|temurin|amazoncorretto|sapmachine|ibm-semeru|ibmjava)-?(\d+)/,
  ],
  ['java', /^(?:(?:docker\/)?library\/)?ibm-semeru-runtimes:open-(\d+)/],
  ['java', /^(?:azul\/zulu-openjdk|bellsoft\/liberica-open(?:jdk|jre))[\w-]*:(\d+)/],
  ['java', /^(?:distroless\/java|ubi\d+\/openjdk-)(\d+)/],
  ['node', /^(?:distroless\/nodejs|ubi\d+\/nodejs-|lambda\/nodejs:)(\d+)/],
  ['java', /^lambda\/java:(\d+)/],
  ['python', /^(?:lambda\/python:|astral-sh\/uv:(?:.*-)?python)(\d+\.\d+)/],
];

function runtimeCarriedBy({ repository, tag }: Image): Runtime | undefined {
  for (const [name, reference] of CARRIERS) {
    const version = reference.exec(`${repository}:${tag ?? ''}`)?.[1];
    if (version !== undefined) return { name, version };
  }
  return undefined;
}

function officialRuntimeOf(reference: string): Runtime | undefined {
  const image = parseImage(reference);
  if (!image) return undefined;
  const name = RUNTIME_IMAGES.find(([, repository]) => repository.test(image.repository))?.[0];
  if (name === undefined) return runtimeCarriedBy(image);
  const version = /^\d+(?:\.\d+)*/.exec(image.tag ?? '')?.[0];
  return version === undefined ? undefined : { name, version };
}

/** The folders by which a registry says that it mirrors Docker Hub, or a variable that stands for one. */
const MIRRORED =
  /^(?:.{0,200}\/)?(?:hub|[^/]{0,100}?(?:docker-?(?:hub|remote|proxy|io)|mirror|proxy|cache|library|\$(?!\{?CI_REGISTRY_IMAGE))[^/]{0,100})\/([^/]+)$/i;
/** No release of these has such a number, so the image is a team's own. */
const NO_RELEASE =
  /^(?:(?:node|php|java):[0-4]|(?:python|ruby):[01]|(?:go|rust):(?:[02-9]|1\.\d\.))\b/;
const OF_A_CLUSTER = /(?:^|\/)(?:calico|tigera|kindest)\/node$/;
const OF_JAVA = /^(?:maven|gradle|tomcat|jetty)$/;

/** The runtime that an official image pins, or a mirror's copy of one: `node:20-alpine` is node 20. */
export function runtimeOfImage(reference: string): Runtime | undefined {
  const copied = officialRuntimeOf(MIRRORED.exec(reference)?.[1] ?? '');
  const isRelease = copied && !NO_RELEASE.test(`${copied.name}:${copied.version}`);
  return officialRuntimeOf(reference) ?? (isRelease ? copied : undefined);
}

/** Looser: any image with a runtime's name, with no version where that is not sure. */
export function runtimeInImage(
  name: string,
  tag: string | null,
): { name: string; version: string | null } | undefined {
  if (OF_A_CLUSTER.test(name)) return undefined;
  const pinned = runtimeOfImage(`${name}:${tag ?? ''}`);
  if (pinned) return pinned;
  const last = name.slice(name.lastIndexOf('/') + 1);
  const runtime = (officialRuntimeOf(`${name}:0`) ?? officialRuntimeOf(`${last}:0`))?.name;
  if (runtime === undefined && !OF_JAVA.test(last)) return undefined;
  return { name: runtime ?? 'java', version: null };
}
