// npm mends only the entries that it reaches from the root without following a link, so it passes
// over what workspaces alone need, and `npm ci` does not notice. But `npm update <name>` revisits
// whatever depends on that name. So each such entry is made to depend on a marker for one run.
import { MODULES, type Lock, type Packages } from './tree';

export const MARKER = 'codegenie-marker';

export function withMarker(lock: Lock, paths: readonly string[]): Lock {
  const packages: Packages = {
    ...lock.packages,
    [MODULES + MARKER]: { version: '0.0.0', optional: true },
  };
  // It is optional and cannot be found, so npm gives up on it without asking a registry.
  for (const path of paths)
    packages[path] = {
      ...packages[path],
      optionalDependencies: {
        ...packages[path]?.optionalDependencies,
        [MARKER]: `file:${MARKER}.tgz`,
      },
    };
  return { ...lock, packages };
}

export function withoutMarker(text: string): Lock {
  return JSON.parse(text, (key, value: unknown) =>
    key === MARKER || key.endsWith(`/${MARKER}`) ? undefined : value,
  ) as Lock;
}
