// A member whose key is a JavaScript symbol is named after the constant that holds that, as `[kQueue]`.
// A reader follows an import to that name, but cannot see that another file exports it under a second.
import { isSite } from '../model/term';
import type { Program } from './program';
import { childrenOf } from './unit';

/** The member's name, and any others that exports give to its symbol. */
export function namesOfMember(program: Program, member: string): string[] {
  if (!member.startsWith('[')) return [member];
  const names = new Set([member.slice(1, -1)]);
  for (const name of names) {
    const members = program.naming(name).flatMap((source) => childrenOf(source.load().root));
    for (const { kind, name: outer, type } of members) {
      const pair = kind === 'export' && type && isSite(type) ? [outer, type.name] : [];
      // Nearly every module has these two.
      if (pair.includes(name) && !pair.includes('default') && !pair.includes('='))
        for (const one of pair) names.add(one);
    }
  }
  return Array.from(names, (name) => `[${name}]`);
}
