import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import { literalsOf, parseCalls, type Call } from './calls';
import { MANIFESTS } from './files';
import { gemOf, type Gem } from './gem';

export type Gemspec = {
  readonly name: string | null;
  readonly version: string | null;
  readonly ruby: { readonly text: string; readonly line: number } | null;
  readonly gems: readonly Gem[];
};

function toGemspec(calls: readonly Call[]): Gemspec {
  function field(name: string): { text: string; line: number } | null {
    const call = calls.find(
      (one) => one.name.slice(one.name.indexOf('.') + 1) === name && one.name !== name,
    );
    const values = literalsOf(call?.positional ?? []);
    return !call || values.length === 0 || values.includes(undefined)
      ? null
      : { text: values.join(', '), line: call.line };
  }
  return {
    name: field('name')?.text ?? null,
    version: field('version')?.text ?? null,
    ruby: field('required_ruby_version'),
    gems: calls.flatMap((call) => {
      const method = /\.add_(runtime_|development_)?dependency$/.exec(call.name);
      return (method && gemOf(call, method[1] === 'development_' ? 'dev' : 'runtime')) ?? [];
    }),
  };
}

export const gemspec = textFormat<Gemspec>('gemspec', MANIFESTS.gemspec, (text) => {
  const calls = parseCalls(text);
  if (!calls.ok) return calls;
  return text.includes('Specification')
    ? ok(toGemspec(calls.value))
    : badShape('a gem specification');
});
