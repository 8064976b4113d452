// pnpm copies its overrides into its lock, and a frozen install fails if they have changed since.
// Where it reads them from depends on its version.
import { satisfies } from '@codegenie/versions';
import type { Manager } from './managers';
import type { Override, Section } from './overrides';

const SECTIONS: readonly Section[] = ['resolutions', 'pnpm', 'workspace'];
/** The lock has what these stand for. */
const INDIRECT = /^(?:\$|catalog:|link:|file:)/;

/** The one section that this pnpm reads of those that are written, if that is sure. */
function sectionRead({ version }: Manager, written: readonly Section[]): Section | undefined {
  const is = (range: string): boolean => satisfies('npm', version ?? null, range) === true;
  const inManifest = written.findLast((section) => section !== 'workspace');
  if (is('<10.5.0')) return inManifest;
  if (is('>=11.0.0') || inManifest === undefined) return 'workspace';
  return is('10') && !written.includes('workspace') ? inManifest : undefined;
}

export function lacksPnpmOverride(
  recorded: ReadonlyMap<string, string>,
  manager: Manager,
  byName: ReadonlyMap<string, readonly Override[]>,
): boolean {
  const ofPnpm = [...byName.values()].flat().filter(({ section }) => section !== 'overrides');
  const counts = new Map<string | undefined, number>();
  for (const { selector } of ofPnpm) counts.set(selector, (counts.get(selector) ?? 0) + 1);
  const unrivalled = ofPnpm.filter(({ selector }) => counts.get(selector) === 1);
  const written = SECTIONS.filter((section) => ofPnpm.some((one) => one.section === section));
  // An override that the lock has shows that its section is read.
  const read = new Set([
    sectionRead(manager, written),
    ...unrivalled.filter(({ selector = '' }) => recorded.has(selector)).map((one) => one.section),
  ]);
  return unrivalled.some(({ section, selector = '', specifier }) => {
    // Some versions of pnpm trim what they record.
    const locked = recorded.get(selector) ?? recorded.get(selector.trim());
    const differs =
      locked === undefined || (locked.trim() !== specifier.trim() && !INDIRECT.test(specifier));
    return differs && read.has(section);
  });
}
