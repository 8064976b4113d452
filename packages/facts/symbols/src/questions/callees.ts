// What a definition calls.
import { isCallable, isDefinition, isType, type Declaration } from '../model/declaration';
import type { Site } from '../model/term';
import { ownerOf } from '../resolving/hierarchy';
import { certaintyOf, resolve, type Certainty, type Resolution } from '../resolving/resolution';
import { isInLibrary, unitOf, type Unit } from '../resolving/unit';
import { declarationsNamed, distinct, holderOf, qualifiedNameOf } from './definitions';
import { fieldBehind } from './generated';

export interface Called {
  readonly site: Site;
  /** A definition, or the qualified name of something from outside. */
  readonly callee: Declaration | string;
  readonly certainty: Certainty;
}

const held = new WeakMap<Unit, Map<Declaration | undefined, Site[]>>();

function sitesIn(holder: Declaration): readonly Site[] {
  const unit = unitOf(holder);
  let byHolder = held.get(unit);
  if (!byHolder) {
    held.set(unit, (byHolder = new Map<Declaration | undefined, Site[]>()));
    for (const site of unit.sites()) {
      const key = holderOf(site.scope);
      if (!byHolder.get(key)?.push(site)) byHolder.set(key, [site]);
    }
  }
  return byHolder.get(holder) ?? [];
}

/** The calls of a nested function are its own, so naming one, as in passing it on, counts as calling it. */
function isCallish({ site, targets }: Resolution): boolean {
  if (site.use === 'call' || site.use === 'construct') return true;
  return site.use === 'read' && [...targets.keys()].some(isCallable);
}

function calledBy(
  resolution: Resolution,
  namesakes: (name: string) => readonly Declaration[],
): Called[] {
  const { site, targets, outside, isOpen, meanings } = resolution;
  const hasReceiver = meanings.some((one) => 'receiver' in one && one.receiver);
  const all = new Set([...targets.keys(), ...(isOpen || hasReceiver ? namesakes(site.name) : [])]);
  const constructed = new Set(
    [...targets.keys()].filter(({ kind }) => kind === 'constructor').map(ownerOf),
  );
  const kept = [...all].filter(
    (one) =>
      isDefinition(one) &&
      !constructed.has(one) &&
      (targets.has(one) || isCallable(one) || isType(one)),
  );
  const ours = distinct(kept).flatMap((callee): Called[] => {
    const certainty = certaintyOf(resolution, callee);
    if (!certainty) return [];
    return [{ site, callee: isInLibrary(callee) ? qualifiedNameOf(callee) : callee, certainty }];
  });
  const accessed = [...targets].flatMap(([target, certainty]): Called[] => {
    const callee = fieldBehind(target);
    return callee ? [{ site, callee, certainty }] : [];
  });
  if (targets.size > 0) return [...ours, ...accessed];
  const certainty = outside && !isOpen ? 'exact' : 'possible';
  return [...ours, { site, callee: outside?.name ?? site.name, certainty }];
}

export function calleeFinder(): (holder: Declaration) => Called[] {
  const known = new Map<string, readonly Declaration[]>();
  return (holder) => {
    const unit = unitOf(holder);
    function namesakes(name: string): readonly Declaration[] {
      const found = known.get(name) ?? declarationsNamed(unit.program, name);
      known.set(name, found);
      return found;
    }
    return sitesIn(holder)
      .filter((site) => ['call', 'construct', 'read'].includes(site.use))
      .map((site) => resolve(unit, site))
      .filter(isCallish)
      .flatMap((resolution) => calledBy(resolution, namesakes));
  };
}
