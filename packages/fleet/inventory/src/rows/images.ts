import { imagesOf, type BuiltInFacts } from '@codegenie/probes/facts';
import type { Row } from './row';

interface Place extends Pick<Row, 'role' | 'file' | 'ci'> {
  /** A chart or a kustomization has none. Where it names no tag, the tag is set elsewhere. */
  readonly line?: number | null;
}

/** In a shell's, a template's or a pipeline's syntax. */
export const VARIABLE = /\$?\{\{.*?\}\}|<<.*?>>|\$\{[^}]*\}+|\$\([^)]*\)|\$\w*/g;

/** Docker Hub's images go by their short names: `docker.io/library/node` is `node`. */
export function shortImageName(name: string): string {
  return name
    .replace(/^(?:(?:index\.|registry-1\.)?docker\.io|registry\.hub\.docker\.com)\//i, '')
    .replace(/^library\/(?=[^/]+$)/, '');
}

/** Splits `name:tag@digest`. A registry's port is no tag, and neither is a variable's `:-`. */
export function splitImage(reference: string): { name: string; tag?: string; digest?: string } {
  const masked = reference.replace(VARIABLE, (variable) => '_'.repeat(variable.length));
  const end = masked.includes('@') ? masked.indexOf('@') : masked.length;
  const colon = masked.slice(0, end).indexOf(':', masked.lastIndexOf('/', end) + 1);
  return {
    name: shortImageName(reference.slice(0, colon < 0 ? end : colon)),
    tag: colon < 0 ? undefined : reference.slice(colon + 1, end),
    digest: reference.slice(end + 1) || undefined,
  };
}

function rowOf(reference: string, { role, file, line, ci }: Place): Row {
  const { name, tag, digest } = splitImage(reference.replace(/^docker:\/\//, ''));
  const isLatest =
    line !== undefined && digest === undefined && name !== 'scratch' && name.search(VARIABLE) < 0;
  const version = tag ?? (isLatest ? 'latest' : null);
  return {
    kind: 'image',
    name,
    version,
    ...(digest && { digest }),
    ...(ci && { ci }),
    role,
    file,
    line: line ?? null,
  };
}

export function imageRows({ containers, deployment, ci }: Partial<BuiltInFacts>): Row[] {
  const pulled = (containers?.dockerfiles ?? []).flatMap((row) =>
    imagesOf(row).map(({ image, line }) => ({
      images: [image],
      role: row.role,
      file: row.file,
      line,
    })),
  );
  const services = (containers?.services ?? []).map((service) => ({
    ...service,
    images: [...(service.image === null ? [] : [service.image]), ...(service.built_from ?? [])],
  }));
  const jobs = (ci?.pipelines ?? []).flatMap(({ jobs: all, role, file }) =>
    all.map(({ images, uses, line }) => ({
      images: [...images, ...uses.filter((one) => one.startsWith('docker://'))],
      ci: true as const,
      role,
      file,
      line,
    })),
  );
  const { resources = [], charts = [], kustomizations = [], values = [] } = deployment ?? {};
  const deployed = [...resources, ...charts, ...values, ...kustomizations];
  return [...pulled, ...services, ...deployed, ...jobs].flatMap((place) =>
    place.images.map((image) => rowOf(image, place)),
  );
}
