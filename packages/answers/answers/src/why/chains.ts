import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';

export type Package = BuiltInFacts['dependencies']['packages'][number];

export type Chain = Package['declared_by'][number] & {
  /** From the package that the project declares to the one asked about, as `name@version`. */
  readonly packages: readonly string[];
};

export function labelOf({ name, version }: Package): string {
  return version === null ? name : `${name}@${version}`;
}

/** For each project that reaches `target` through its lock, the shortest way. Shortest first. */
export function chainsTo(target: Package, all: readonly Package[]): Chain[] {
  const edges = all
    .filter(({ file }) => file === target.file)
    .flatMap((parent) => parent.depends_on.map((purl) => ({ parent, purl })));
  const parentsOf = groupedBy(edges, ({ purl }) => purl);
  const towardsTarget = new Map<Package, Package | undefined>([[target, undefined]]);
  const chains = new Map<string, Chain>();
  for (const current of towardsTarget.keys()) {
    for (const declaration of current.declared_by.filter(({ project }) => !chains.has(project))) {
      const packages: string[] = [];
      for (let step: Package | undefined = current; step; step = towardsTarget.get(step))
        packages.push(labelOf(step));
      chains.set(declaration.project, { ...declaration, packages });
    }
    for (const { parent } of parentsOf.get(current.purl) ?? [])
      if (!towardsTarget.has(parent)) towardsTarget.set(parent, current);
  }
  return [...chains.values()];
}
