import { leadingRows } from '@codegenie/probe-contract';
import { depthOf, groupedBy, mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import type { Facts, Summary } from './facts';

const TERRAFORM_ORDER = ['backend', 'provider', 'module', 'resource'];

/** A repository often holds one workload several times, for several environments. It is shown once. */
export function summarize(facts: Facts): Summary {
  const resources = sortedBy(
    mainOf(facts.resources).filter(({ patch }) => !patch),
    ({ file }) => [depthOf(file)],
  );
  const distinct = [
    ...groupedBy(resources, ({ kind, name, file }) => `${kind} ${name ?? file}`).values(),
  ];
  const kinds = Array.from(
    groupedBy(distinct, ([{ kind }]) => kind),
    ([kind, rows]) => ({ kind, count: rows.length }),
  );
  const workloads = distinct.flatMap((rows) => {
    const shown = rows.find(({ images }) => images.length > 0);
    if (!shown) return [];
    const { kind, name, images, ports, file, line } = shown;
    return [
      withoutBlanks({
        kind,
        name,
        images: images.map((image) => image.replace(/@sha256:\w+$/, '')),
        ports,
        places: rows.length,
        file,
        line,
      }),
    ];
  });
  const terraform = sortedBy(mainOf(facts.terraform), ({ kind, file }) => [
    TERRAFORM_ORDER.indexOf(kind),
    depthOf(file),
  ]);
  const distinctTerraform = Array.from(
    groupedBy(terraform, ({ kind, name }) => `${kind} ${name}`).values(),
    ([{ role: _role, ...row }]) => withoutBlanks(row),
  );
  return {
    ...leadingRows(
      'resource_kinds',
      sortedBy(kinds, ({ kind, count }) => [-count, kind]),
    ),
    ...leadingRows(
      'workloads',
      sortedBy(workloads, ({ name }) => [name]),
    ),
    ...leadingRows(
      'charts',
      mainOf(facts.charts).map(({ role: _role, subcharts: _subcharts, ...row }) =>
        withoutBlanks(row),
      ),
    ),
    ...leadingRows(
      'kustomizations',
      sortedBy(
        mainOf(facts.kustomizations).map(({ file }) => file),
        (file) => [depthOf(file)],
      ),
      10,
    ),
    ...leadingRows('terraform', distinctTerraform),
  };
}
