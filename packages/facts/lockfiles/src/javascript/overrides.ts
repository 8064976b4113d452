import { entriesOf, textOf, type Node } from '@codegenie/parsers';
import { splitName } from './specifier';

/** One of npm's, pnpm's or Bun's `overrides`, or of Yarn's `resolutions`. */
export type Override = {
  readonly name: string;
  readonly specifier: string;
  /** It holds only where this package is the one that asks. */
  readonly parent?: string;
  /** It holds only where this is what is asked for. */
  readonly range?: string;
  /** The package managers that surely apply it to a project's own dependencies. */
  readonly appliedBy?: readonly string[];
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
function overridesIn(node: Node | undefined, within?: string): Override[] {
  return entriesOf(node).flatMap(([selector, value]) => {
    const specifier = textOf(value);
    if (specifier === undefined) return overridesIn(value, selector);
    return selector === '.'
      ? overrideOf(within ?? '', specifier)
      : overrideOf(selector, specifier, within);
  });
}

export function overridesFor(appliedBy: readonly string[], node: Node | undefined): Override[] {
  return overridesIn(node).map((one) => ({ ...one, appliedBy }));
}

/** What one name is forced to wherever it is asked for, if that is sure. */
export function forcedBy(manager: string, ofName: readonly Override[]): string | undefined {
  const [only, another] = ofName;
  const isAlways = !another && only?.parent === undefined && only?.range === undefined;
  return isAlways && only?.appliedBy?.includes(manager) ? only.specifier : undefined;
}
