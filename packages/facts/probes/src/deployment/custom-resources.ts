// What an operator is told to run, in the `spec` of a custom resource.
import { at, itemsOf, textOf, type Node } from '@codegenie/parsers';
import type { Resource } from './facts';
import { hasVersion, imagesIn } from './values';

/** Without a tag, `image` is as likely a virtual machine's, and a list as likely a policy's. */
export function imagesInSpec(spec: Node | undefined): string[] {
  return (spec ? imagesIn(spec) : []).flatMap(({ image, path }) =>
    /image(?:Name)?$|(?:^|\.)images\.[^.]+$/i.test(path) &&
    hasVersion(image) &&
    /^\w[\w./:@-]*$/.test(image)
      ? image
      : [],
  );
}

/** The last part of a URL. Undefined for a path, whose chart is in a repository. */
function chartNameIn(written: string): string | undefined {
  const name = written.includes('://')
    ? written
        .replace(/[?#].*/, '')
        .split('/')
        .at(-1)
    : written;
  return name === undefined || /^\.|[/@]|^$/.test(name) ? undefined : name;
}

/** As Flux, Argo CD and k3s name them. */
export function chartsInSpec(outer: Node | undefined): NonNullable<Resource['charts']> {
  const spec = at(outer, 'template', 'spec') ?? outer;
  const places = [
    spec,
    at(spec, 'chart', 'spec'),
    at(spec, 'source'),
    ...itemsOf(at(spec, 'sources')),
  ];
  return places.flatMap((place) => {
    const name = chartNameIn(
      textOf(at(place, 'chart')) ?? textOf(at(place, 'chartRef', 'name')) ?? '',
    );
    const version = textOf(at(place, 'version') ?? at(place, 'targetRevision')) ?? null;
    return name === undefined ? [] : { name, version };
  });
}
