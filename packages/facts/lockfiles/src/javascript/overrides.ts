import { entriesOf, textOf, type Node } from '@codegenie/parsers';
import { splitName } from './specifier';

/** `pnpm` is `pnpm.overrides` in a package.json, and `workspace` is `overrides` in pnpm-workspace.yaml. */
export type Section = 'overrides' | 'resolutions' | 'pnpm' | 'workspace';

/** One of npm's, pnpm's or Bun's `overrides`, or of Yarn's `resolutions`. */
export type Override = {
  readonly name: string;
  readonly specifier: string;
  /** It holds only where this package is the one that asks. */
  readonly parent?: string;
  /** It holds only where this is what is asked for. */
  readonly range?: string;
  readonly section?: Section;
  /** Its key as written, after those that it is nested in, with a space between. */
  readonly selector?: string;
};

/** The package managers that surely apply a section to a project's own dependencies. */
const APPLIED_BY: Readonly<Record<Section, readonly string[]>> = {
  overrides: ['bun', 'npm'],
  resolutions: ['bun', 'berry'],
  // Some versions of pnpm read this, and some only their workspace file.
  pnpm: [],
  workspace: ['pnpm'],
};

/** Splits a path of names such as `a/@b/c` at the slashes that do not follow a scope. */
export function namesIn(path: string): string[] {
  return path.match(/@[^/]*\/[^/]*|[^/]+/g) ?? [];
}

function overrideOf(selector: string, specifier: string, within?: string): Override {
  // pnpm writes `parent>name`, and a range may hold a `>` as well.
  const steps = selector.split(/(?<![ |@])>/).flatMap(namesIn);
  const [name, range] = splitName(steps.at(-1) ?? '');
  const above = steps.at(-2) ?? within;
  return {
    name,
    specifier,
    ...(above !== undefined && above !== '**' && { parent: splitName(above)[0] }),
    ...(range !== '' && { range }),
  };
}

/** npm nests them, and there `.` stands for the enclosing package itself. */
function overridesIn(node: Node | undefined, above: readonly string[]): Override[] {
  const within = above.at(-1);
  return entriesOf(node).flatMap(([key, value]) => {
    const specifier = textOf(value);
    if (specifier === undefined) return overridesIn(value, [...above, key]);
    return key === '.'
      ? { ...overrideOf(within ?? '', specifier), selector: above.join(' ') }
      : { ...overrideOf(key, specifier, within), selector: [...above, key].join(' ') };
  });
}

export function overridesFor(section: Section, node: Node | undefined): Override[] {
  return overridesIn(node, []).map((one) => ({ ...one, section }));
}

/** What one name is forced to wherever it is asked for, if that is sure. */
export function forcedBy(manager: string, ofName: readonly Override[]): string | undefined {
  const [only, another] = ofName;
  const isAlways = !another && only?.parent === undefined && only?.range === undefined;
  return isAlways && only?.section && APPLIED_BY[only.section].includes(manager)
    ? only.specifier
    : undefined;
}
