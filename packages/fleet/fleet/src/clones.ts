import { isInside, realPathOf } from '@codegenie/safe-fs';
import { dirname, join } from 'node:path';
import type { Fleet } from './fleet';

/** The real path of something that may not exist yet. */
export function resolved(path: string): string {
  return realPathOf(path) ?? join(resolved(dirname(path)), path.slice(dirname(path).length));
}

/** The listed clone that writing at `path` would change. A home kept in git holds our own folders too, so it is none. */
export function cloneAround({ clones, places }: Fleet, path: string): string | undefined {
  const real = resolved(path);
  const home = resolved(places.home);
  return clones.find((clone) => clone !== home && isInside(clone, real));
}
