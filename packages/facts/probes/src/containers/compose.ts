import { err, ok } from '@codegenie/errors';
import {
  at,
  entriesOf,
  itemsOf,
  keysOf,
  parseYaml,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';
import type { Service } from './facts';

export type WrittenService = Omit<Service, 'file' | 'role' | 'built_from'> & {
  readonly versionArgs: readonly (readonly [name: string, value: string])[];
  readonly extends: { readonly service: string; readonly file: string | null } | null;
  /** The fields that `!reset` or `!override` keeps from being inherited. */
  readonly replaced: readonly string[];
};

export type ComposeFile = { services: WrittenService[]; includes: string[] };

/** The long syntax is put in the short one's form. */
function portOf(node: Node): string[] {
  if (node.kind !== 'map') return textsOf(node);
  const [host, published, target] = ['host_ip', 'published', 'target'].map((key) =>
    textOf(at(node, key)),
  );
  if (target === undefined) return [];
  const address = host !== undefined && /^[\da-f]*:/i.test(host) ? `[${host}]` : host;
  const outside =
    address === undefined ? textsOf(at(node, 'published')) : [address, published ?? ''];
  return [[[...outside, target].join(':'), ...textsOf(at(node, 'protocol'))].join('/')];
}

/** From a map or a list of `NAME=value`. The values go no further, even after a mistyped `NAME: value`. */
function namesIn(node: Node | undefined): string[] {
  return node?.kind === 'map'
    ? keysOf(node)
    : textsOf(node).map((entry) =>
        entry
          .trim()
          .split(/[=:\s]/, 1)
          .join(''),
      );
}

/** Other build arguments may be secrets, and choose no image. */
function versionArgsIn(args: Node | undefined): [string, string][] {
  const written =
    args?.kind === 'map'
      ? entriesOf(args).map(([name, value]) => `${name}=${textOf(value) ?? ''}`)
      : textsOf(args);
  return written.flatMap((one) => {
    const [, name, value] =
      /^(\w*(?:VERSION|TAG|VARIANT|IMAGE))=(\w[\w./:-]{0,99})$/i.exec(one) ?? [];
    return name && value ? [[name, value]] : [];
  });
}

function serviceOf([name, node]: [string, Node]): WrittenService {
  const field = (key: string): Node | undefined =>
    at(node, key)?.tag === '!reset' ? undefined : at(node, key);
  const build = field('build');
  const base = textOf(at(node, 'extends')) ?? textOf(at(node, 'extends', 'service'));
  return {
    name,
    image: textOf(field('image')) ?? null,
    build: build?.kind === 'map' ? (textOf(at(build, 'context')) ?? '.') : (textOf(build) ?? null),
    dockerfile: textOf(at(build, 'dockerfile')),
    versionArgs: versionArgsIn(at(build, 'args')),
    ports: itemsOf(field('ports')).flatMap(portOf),
    depends_on: [...namesIn(field('depends_on')), ...namesIn(field('links'))],
    env_names: namesIn(field('environment')),
    replaced: entriesOf(node).flatMap(([key, { tag }]) =>
      tag === '!reset' || tag === '!override' ? [key] : [],
    ),
    line: node.line,
    extends:
      base === undefined
        ? null
        : { service: base, file: textOf(at(node, 'extends', 'file')) ?? null },
  };
}

function isServiceEntry([, node]: [string, Node]): boolean {
  return at(node, 'image') !== undefined || at(node, 'build') !== undefined;
}

export const compose = textReader<ComposeFile>('compose', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  if (parsed.value.kind !== 'map')
    return err({ code: 'BAD_SHAPE', message: 'the file is not a map of services' });
  const services = at(parsed.value, 'services');
  // The first format had its services at the top.
  const entries = services
    ? entriesOf(services)
    : entriesOf(parsed.value).filter(
        (entry) => !entry[0].startsWith('x-') && isServiceEntry(entry),
      );
  const includes = itemsOf(at(parsed.value, 'include')).flatMap((item) =>
    textsOf(at(item, 'path') ?? item),
  );
  return ok({ services: entries.map(serviceOf), includes });
});

const TOP_LEVEL =
  /^(?:version|name|include|services|networks|volumes|configs|secrets|models|x-.*)$/;

/** For a file of any name. CI systems have `services` with images too, but beside keys of their own. */
export const isComposeFile = textReader<boolean>('is-compose', (text) => {
  if (!/^services:/m.test(text)) return ok(false);
  const parsed = parseYaml(text);
  // Reading it as one gives the warning. A template for one is no YAML yet.
  if (!parsed.ok) return ok(/\s(?:image|build):/.test(text) && !/\{[{%]|<%/.test(text));
  const hasOnlyItsKeys = keysOf(parsed.value).every((key) => TOP_LEVEL.test(key));
  return ok(hasOnlyItsKeys && entriesOf(at(parsed.value, 'services')).some(isServiceEntry));
});
