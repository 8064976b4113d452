// Each database names vulnerable functions in its own way. They are kept as `refs` names outside code.
import * as z from 'zod';
import type { AffectedCode } from '../advisory';

const names = z.array(z.string()).catch([]);

const specific = z.object({
  /** Go's have a path and symbols, and PyPA's have modules and an attribute. */
  imports: z
    .array(
      z.object({
        path: z.string().optional(),
        symbols: names,
        modules: names,
        attribute: z.string().optional(),
      }),
    )
    .catch([]),
  /** RustSec's `crate::Type::function`. */
  affects: z.object({ functions: names }).catch({ functions: [] }),
  /** GitHub's `(package).function`. */
  affected_functions: names,
});

export function affectedCodeOf(ecosystemSpecific: unknown): AffectedCode[] {
  const parsed = ecosystemSpecific ? specific.safeParse(ecosystemSpecific) : undefined;
  if (!parsed?.success) return [];
  const { imports, affects, affected_functions: dotted } = parsed.data;
  const functions = [
    ...imports.flatMap(({ modules, attribute }) =>
      attribute === undefined ? [] : modules.map((module) => `${module}.${attribute}`),
    ),
    ...affects.functions.map((name) => name.replaceAll('::', '.')),
    ...dotted.map((name) => name.replace(/^\(([^()]+)\)/, '$1')),
  ];
  return [
    ...imports.flatMap(({ path, symbols }) =>
      path === undefined ? [] : { path, functions: symbols.map((name) => `${path}.${name}`) },
    ),
    ...(functions.length > 0 ? [{ functions }] : []),
  ];
}
