import { err, ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import { callsIn, elementsOf, hashLexer, parseProgram, plainString } from '../script-calls';
import { is, splitAt, statementsOf, type Token } from '../script-tree';
import { MANIFESTS } from './files';
import { parseReference } from './reference';

const REQUIRES = /^(?:(?:tool|build|test|python)_)?requires$/;

function requestOf(kind: string, text: string, line: number, isLoose = false): Request | undefined {
  const reference = parseReference(text);
  const scope = kind === 'requires' ? 'runtime' : 'dev';
  return reference && { name: reference.name, range: reference.range, scope, line, isLoose };
}

export const conanfileTxt = textFormat<Manifest>(
  'conanfile-txt',
  MANIFESTS['conanfile-txt'],
  (text) => {
    if (text.trim() === '') return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
    const requests: Request[] = [];
    let section = '';
    for (const [at, written] of text.split('\n').entries()) {
      const row = written.replace(/(?:^|\s)#.*/, '').trim();
      if (row.startsWith('[')) section = row.slice(1, -1);
      else if (row !== '' && REQUIRES.test(section)) {
        const request = requestOf(section, row, at + 1);
        if (!request) return badShape('a list of Conan references', at + 1);
        requests.push(request);
      }
    }
    return ok({ name: null, version: null, requests });
  },
);

export const conanfilePy = textFormat<Manifest>(
  'conanfile-py',
  MANIFESTS['conanfile-py'],
  (text) => {
    const parsed = parseProgram(text, hashLexer);
    if (!parsed.ok) return parsed;
    // Without its colon, `class A:` ends with its line.
    const assigned = statementsOf(
      parsed.value.filter((token) => !is(token, 'symbol', ':')),
    ).flatMap(([name, sign, ...value]) =>
      name && is(sign, 'symbol', '=') ? { name: name.text, value } : [],
    );
    const requests: Request[] = [];
    const computed: number[] = [];
    function add(kind: string, value: readonly Token[], isLoose: boolean): void {
      const line = value[0]?.line ?? 1;
      const request = requestOf(kind, plainString(value)?.text ?? '', line, isLoose);
      // In `f"zlib/{version}"`, the name at least is known.
      const name = /^([\w.+-]+)\//.exec(
        value.find((token) => token.kind === 'string')?.text ?? '',
      )?.[1];
      if (request) requests.push(request);
      else if (name)
        requests.push({
          name,
          range: null,
          scope: kind === 'requires' ? 'runtime' : 'dev',
          line,
          isLoose,
        });
      else computed.push(line);
    }
    for (const { name, value } of assigned.filter((one) => REQUIRES.test(one.name)))
      for (const element of splitAt(value, ',').flatMap((part) => elementsOf(part)))
        add(name, element, false);
    // A method may ask for a package under any condition.
    for (const { name, receiver, positional } of callsIn(parsed.value))
      if (receiver === 'self' && REQUIRES.test(name) && positional[0])
        add(name, positional[0], true);
    const setting = (key: string): string | null =>
      plainString(assigned.find(({ name }) => name === key)?.value)?.text ?? null;
    return ok({ name: setting('name'), version: setting('version'), requests, computed });
  },
);
