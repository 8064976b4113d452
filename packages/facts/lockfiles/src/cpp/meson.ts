import { ok } from '@codegenie/errors';
import { textFormat } from '../format';
import type { Request } from '../manifest';
import { callsIn, elementsOf, hashLexer, literalsIn } from '../script-calls';
import { is, parseScript } from '../script-tree';
import { scopeOf, type BuildFile } from './build-file';
import { MANIFESTS } from './files';

/** Parts of the compiler, and the empty name that stands for no dependency. */
const TOOLCHAIN = /^(?:threads|openmp|dl|)$/;

export const meson = textFormat<BuildFile>('meson', MANIFESTS.meson, (text) => {
  const parsed = parseScript(text, hashLexer);
  if (!parsed.ok) return parsed;
  const calls = callsIn(parsed.value).filter(({ receiver }) => receiver === undefined);
  const literal = literalsIn(parsed.value);
  const project = calls.find(({ name }) => name === 'project');
  const requests: Request[] = [];
  const computed: number[] = [];
  for (const { positional, named, line } of calls.filter(({ name }) =>
    /^(?:dependency|subproject)$/.test(name),
  )) {
    const name = literal(positional[0])?.text.toLowerCase();
    if (name === undefined) computed.push(line);
    if (name === undefined || TOOLCHAIN.test(name)) continue;
    const bounds = elementsOf(named.get('version')).map(literal);
    const isKnown = bounds.length > 0 && !bounds.includes(undefined);
    const isRequired = !named.has('required') || is(named.get('required')?.[0], 'word', 'true');
    const range = isKnown ? bounds.map((bound) => bound?.text).join(', ') : null;
    requests.push({
      name,
      range,
      rangeLine: bounds[0]?.line,
      scope: scopeOf(name, isRequired),
      line,
    });
  }
  return ok({
    isProject: project !== undefined,
    name: literal(project?.positional[0])?.text ?? null,
    version: literal(project?.named.get('version'))?.text ?? null,
    requests,
    computed,
    hasTests: calls.some(({ name }) => name === 'test'),
    subfolders: [],
  });
});
