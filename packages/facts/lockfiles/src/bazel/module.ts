import { ok } from '@codegenie/errors';
import { textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import { archiveSource, gitSource } from '../origin';
import {
  callsIn,
  elementsOf,
  hashLexer,
  literalsIn,
  type Call,
  type Literals,
} from '../script-calls';
import { is, parseScript } from '../script-tree';
import { MANIFESTS } from './files';

/** Calls that bring in packages which are not read: another file, an archive, or an extension's own list. */
function addsUnread({ name, receiver, named }: Call): boolean {
  if (receiver === undefined)
    return /^(?:include|http_archive|http_jar|git_repository)$/.test(name);
  return named.has('artifacts') || /^(?:artifact|spec|module)$/.test(name);
}

function overriddenBy({ name, named }: Call, literal: Literals): Partial<Request> {
  const text = (key: string): string | undefined => literal(named.get(key))?.text;
  const remote = text('remote');
  const url = text('url') ?? literal(elementsOf(named.get('urls'))[0])?.text;
  const version = text('version');
  if (name === 'local_path_override') return { folder: text('path') ?? '/' };
  if (name === 'single_version_override') return version ? { version, isLoose: true } : {};
  const archive = url ? archiveSource(url) : undefined;
  return {
    source: remote ? gitSource(remote, text('commit') ?? text('tag') ?? text('branch')) : archive,
    isLoose: true,
  };
}

export const bazelModule = textFormat<Manifest>(
  'bazel-module',
  MANIFESTS['bazel-module'],
  (text) => {
    // An empty file is a valid module.
    const parsed = parseScript(text, hashLexer);
    if (!parsed.ok) return parsed;
    const literal = literalsIn(parsed.value);
    const all = callsIn(parsed.value);
    const calls = all.filter(({ receiver }) => receiver === undefined);
    const overrides = new Map(
      calls
        .filter(({ name }) => name.endsWith('_override'))
        .map((call) => [literal(call.named.get('module_name'))?.text, overriddenBy(call, literal)]),
    );
    const requests: Request[] = [];
    const computed = all.filter(addsUnread).map(({ line }) => line);
    for (const { named, line } of calls.filter(({ name }) => name === 'bazel_dep')) {
      const name = literal(named.get('name'));
      const range = literal(named.get('version'));
      if (!name) computed.push(line);
      else
        requests.push({
          name: name.text,
          range: range?.text || null,
          rangeLine: range?.line,
          scope: is(named.get('dev_dependency')?.[0], 'word', 'True') ? 'dev' : 'runtime',
          line: name.line,
          ...overrides.get(name.text),
        });
    }
    const own = calls.find(({ name }) => name === 'module')?.named;
    return ok({
      name: literal(own?.get('name'))?.text ?? null,
      version: literal(own?.get('version'))?.text || null,
      requests,
      computed,
    });
  },
);
