import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';

export type Package = BuiltInFacts['dependencies']['packages'][number];

export type Chain = Package['declared_by'][number] & {
  /** From the package that the project declares to the one asked about, as `name@version`. */
  readonly packages: readonly string[];
};

export function labelOf({ name, version }: Package): string {
  return version === null ? name : `${name}@${version}`;
}

type ParentsOf = (child: Package) => readonly { readonly parent: Package }[];

/** A function from a package to those in the same lock that need it. */
export function parentFinder(all: readonly Package[]): ParentsOf {
  const edges = all.flatMap((parent) => parent.depends_on.map((purl) => ({ parent, purl })));
  const byChild = groupedBy(edges, ({ parent, purl }) => `${parent.file}\0${purl}`);
  return ({ file, purl }) => byChild.get(`${file}\0${purl}`) ?? [];
}

/** For each project that reaches `target` through its lock, the shortest way. Shortest first. */
export function chainsTo(target: Package, parentsOf: ParentsOf): Chain[] {
  const towardsTarget = new Map<Package, Package | undefined>([[target, undefined]]);
  const chains = new Map<string, Chain>();
  for (const current of towardsTarget.keys()) {
    for (const declaration of current.declared_by.filter(({ project }) => !chains.has(project))) {
      const packages: string[] = [];
      for (let step: Package | undefined = current; step; step = towardsTarget.get(step))
        packages.push(labelOf(step));
      chains.set(declaration.project, { ...declaration, packages });
    }
    for (const { parent } of parentsOf(current))
      if (!towardsTarget.has(parent)) towardsTarget.set(parent, current);
  }
  return [...chains.values()];
}
