// What an operator is told to run, in the `spec` of a custom resource.
import { at, itemsOf, textOf, type Node } from '@codegenie/parsers';
import type { Resource } from './facts';
import { hasVersion, imagesIn } from './values';

/** Without a tag, `image` is as likely a virtual machine's, and a list as likely a policy's. */
export function imagesInSpec(spec: Node | undefined): string[] {
  return (spec ? imagesIn(spec) : []).flatMap(({ image, path }) =>
    /image(?:Name)?$/i.test(path) && hasVersion(image) && /^\w[\w./:@-]*$/.test(image) ? image : [],
  );
}

/** As Flux, Argo CD and k3s name them. A path is that of a chart in a repository, and a URL is not kept. */
export function chartsInSpec(spec: Node | undefined): NonNullable<Resource['charts']> {
  const places = [
    spec,
    at(spec, 'chart', 'spec'),
    at(spec, 'source'),
    ...itemsOf(at(spec, 'sources')),
  ];
  return places.flatMap((place) => {
    const name = textOf(at(place, 'chart')) ?? '';
    const version = textOf(at(place, 'version') ?? at(place, 'targetRevision')) ?? null;
    return /^\w[\w.-]*$/.test(name) ? { name, version } : [];
  });
}
