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
import { textReader } from '../read-files';
import type { Service } from './facts';

export type WrittenService = Omit<Service, 'file' | 'role'> & {
  readonly extends: { readonly service: string; readonly file: string | null } | null;
};

/** The long syntax is put in the short one's form. */
function portOf(node: Node): string[] {
  if (node.kind !== 'map') return textsOf(node);
  const mapping = ['host_ip', 'published', 'target']
    .flatMap((key) => textOf(at(node, key)) ?? [])
    .join(':');
  return mapping === '' ? [] : [[mapping, ...textsOf(at(node, 'protocol'))].join('/')];
}

/** From a map or a list of `NAME=value`. The values go no further than here. */
function namesIn(node: Node | undefined): string[] {
  return node?.kind === 'map'
    ? keysOf(node)
    : textsOf(node).map((entry) => entry.split('=', 1).join('').trim());
}

function serviceOf([name, node]: [string, Node]): WrittenService {
  const build = at(node, 'build');
  const base = textOf(at(node, 'extends')) ?? textOf(at(node, 'extends', 'service'));
  return {
    name,
    image: textOf(at(node, 'image')) ?? null,
    build: build?.kind === 'map' ? (textOf(at(build, 'context')) ?? '.') : (textOf(build) ?? null),
    ports: itemsOf(at(node, 'ports')).flatMap(portOf),
    depends_on: namesIn(at(node, 'depends_on')),
    env_names: namesIn(at(node, 'environment')),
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

export const compose = textReader<WrittenService[]>('compose', (text) => {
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
  return ok(entries.map(serviceOf));
});
