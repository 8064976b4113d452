import { ecosystemOf, spellingsOf as packageSpellings } from '@codegenie/lockfiles/ecosystems';
import type { Verdict } from '@codegenie/versions';
import { hasVariableName } from '../row-lines';
import type { Row } from '../rows';
import { VARIABLE } from '../rows/images';

/** `*` is any run of characters. It never backtracks, whatever a repository calls things. */
function fits(pattern: string, name: string): boolean {
  const [head = '', ...middle] = pattern.split('*');
  const tail = middle.pop();
  if (tail === undefined) return name === head;
  let at = head.length;
  for (const piece of middle) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(head) && name.endsWith(tail) && at <= name.length - tail.length;
}

/** Whether some name fits both. */
function overlap(a: string, b: string): boolean {
  if (!b.includes('*')) return fits(a, b);
  const headA = a.split('*')[0] ?? '';
  const headB = b.split('*')[0] ?? '';
  const tailA = a.split('*').at(-1) ?? '';
  const tailB = b.split('*').at(-1) ?? '';
  return (
    (headA.startsWith(headB) || headB.startsWith(headA)) &&
    (tailA.endsWith(tailB) || tailB.endsWith(tailA))
  );
}

/** A name as its ecosystem compares it. */
export function canonical(name: string, { ecosystem }: Pick<Row, 'ecosystem'>): string {
  return ecosystem === undefined ? name.toLowerCase() : ecosystemOf(ecosystem).canonicalName(name);
}

function spellingsOf(name: string, { kind, ecosystem }: Pick<Row, 'kind' | 'ecosystem'>): string[] {
  if (ecosystem !== undefined) return packageSpellings(ecosystemOf(ecosystem), name);
  if (kind === 'owner') return [name, name.replace(/^@/, '')];
  if (kind === 'action') return [name, name.split('/', 2).join('/')];
  if (kind !== 'image' || /^(?:[^/]*[.:][^/]*|localhost)\//.test(name)) return [name];
  const path = name.includes('/') ? name : `library/${name}`;
  return [name, path, `docker.io/${path}`];
}

export function nameVerdict(pattern: string, row: Row): Verdict {
  if (row.kind === 'path')
    return fits(pattern, row.name) || fits(`${pattern}/*`, row.name) ? 'yes' : 'no';
  const wanted = canonical(pattern, row);
  if (hasVariableName(row)) {
    const unknown = row.name.replace(VARIABLE, '*').toLowerCase();
    if (fits(wanted, unknown.replaceAll('*', '\0'))) return 'yes';
    return spellingsOf(wanted, row).some((one) => overlap(unknown, one)) ? 'possible' : 'no';
  }
  return spellingsOf(canonical(row.name, row), row).some((one) => fits(wanted, one)) ? 'yes' : 'no';
}
