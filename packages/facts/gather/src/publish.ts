import { PUBLISHING_MARKER, rawFileOf, YAML_FILE, type ArtifactDigests } from '@codegenie/audit';
import { fieldsOf } from '@codegenie/cache-store';
import { CodegenieError } from '@codegenie/errors';
import { identityDigest, type Content } from '@codegenie/hashing';
import type { ProbeOutput } from '@codegenie/probe-contract';
import type { OwnedFolder } from '@codegenie/safe-fs';
import { findSecretField, type Sanitized } from '@codegenie/sanitizer';
import { SCHEMA_VERSION, validateEnvelope, type Envelope } from '@codegenie/schema';
import type { ArtifactMemo } from './artifact-memo';
import { INVALID_FILE, VERSION_FILE } from './last-run';
import { renderRaw } from './render-raw';
import { renderSummaries, toYaml } from './render-yaml';
import type { YamlMemo } from './yaml-memo';

const REPORT_HINT = 'run again with --no-cache; if it stays, it is a bug in codegenie or a plugin';

interface Publication {
  readonly outputs: Readonly<Record<string, Sanitized<ProbeOutput>>>;
  readonly gitCommit: string | null;
  readonly generatedAt: string | undefined;
  /** Of the raw files that these outputs are known to give. One that is on the disk is not rendered. */
  readonly knownDigests: ReadonlyMap<string, string>;
  /** Of the raw files that the last run wrote. One that has changed since is replaced unread. */
  readonly lastDigests: ArtifactDigests['raw_sha256'] | undefined;
  readonly artifact: Pick<ArtifactMemo, 'digestsOnDisk' | 'noteWritten'>;
  readonly yamlMemo: YamlMemo;
  /** Called under the same lock, once every file is in place. */
  readonly onPublished: (digests: ArtifactDigests) => void;
}

export function generatedAtIn(yaml: string | undefined): string | undefined {
  return /^generated_at: "(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"$/m.exec(yaml ?? '')?.[1];
}

/** The sanitizer has already passed these, so only a bug or a forged cache trips this. Shards stay shut. */
function refuseSecrets(outputs: Publication['outputs']): void {
  for (const [name, output] of Object.entries(outputs)) {
    const inline = fieldsOf(output).map(
      (field) => [field.key, 'value' in field ? field.value : []] as const,
    );
    const pointer = findSecretField({ ...output, rawArtifacts: Object.fromEntries(inline) });
    if (pointer === undefined) continue;
    throw new CodegenieError(
      'SECRET_FIELD',
      `${name} has a secret-shaped field at ${pointer}, so nothing was written`,
      REPORT_HINT,
    );
  }
}

function refuseInvalid(context: OwnedFolder, envelope: Envelope, yaml: string): void {
  const checked = validateEnvelope(envelope);
  if (checked.ok) return;
  context.write(INVALID_FILE, yaml);
  const { pointer, message } = checked.problem;
  throw new CodegenieError(
    'ENVELOPE_INVALID',
    `the artifact fails its schema at ${pointer}: ${message} (see ${INVALID_FILE})`,
    REPORT_HINT,
  );
}

/** Replaces only what differs: the marker first, then raw files, and the YAML last. */
function replaceArtifact(
  context: OwnedFolder,
  publication: Publication,
  yaml: string,
): ArtifactDigests {
  const { outputs, knownDigests, lastDigests, artifact } = publication;
  const files = Object.entries(outputs).map(([probe, output]) => {
    const name = rawFileOf(probe);
    const render = (): Buffer[] => renderRaw(output, SCHEMA_VERSION);
    const known = knownDigests.get(name);
    if (known !== undefined) return { name, render, bytes: undefined, digest: known };
    const bytes = render();
    return { name, render, bytes, digest: identityDigest(bytes) };
  });
  const before = artifact.digestsOnDisk((name, size) => {
    const { bytes, digest } = files.find((file) => file.name === name) ?? {};
    if (!bytes) return false;
    const isNew = (lastDigests?.[name] ?? digest) !== digest;
    return isNew || size !== bytes.reduce((sum, { length }) => sum + length, 0);
  });
  const raw = new Map(files.map(({ name, digest }) => [name, digest]));
  const changed = files.filter(({ name, digest }) => digest !== before.raw_sha256[name]);
  const writes = changed.map(({ name, render, bytes }): [string, Content] => [
    name,
    bytes ?? render(),
  ]);
  const digests = { yaml_sha256: identityDigest(yaml), raw_sha256: Object.fromEntries(raw) };
  if (context.read(VERSION_FILE)?.toString() !== `${SCHEMA_VERSION}\n`)
    writes.push([VERSION_FILE, `${SCHEMA_VERSION}\n`]);
  if (before.yaml_sha256 !== digests.yaml_sha256) writes.push([YAML_FILE, yaml]);
  const stale = Object.keys(before.raw_sha256).filter((name) => !raw.has(name));
  if (writes.length + stale.length > 0) context.writeAll([[PUBLISHING_MARKER, ''], ...writes]);
  for (const { name, digest } of changed) artifact.noteWritten(name, digest);
  for (const name of [...stale, INVALID_FILE]) context.remove(name);
  return digests;
}

/** Checks the outputs and makes `context/` hold exactly them. On any refusal, the last good artifact stays. */
export async function publish(
  context: OwnedFolder,
  publication: Publication,
): Promise<{ envelope: Envelope; digests: ArtifactDigests }> {
  const { outputs, gitCommit, generatedAt } = publication;
  refuseSecrets(outputs);
  const summaries = renderSummaries(outputs, publication.yamlMemo);
  const renderAt = (time: string): { envelope: Envelope; yaml: string } => {
    const head = {
      schema_version: SCHEMA_VERSION,
      generated_at: time,
      repo: { root: '.', git_commit: gitCommit },
    };
    return { envelope: { ...head, probes: summaries.probes }, yaml: toYaml(head) + summaries.yaml };
  };
  return context.withLock(() => {
    const previous = context.read(YAML_FILE)?.toString();
    const previousTime = generatedAtIn(previous);
    const keptTime =
      previousTime !== undefined && renderAt(previousTime).yaml === previous
        ? previousTime
        : undefined;
    const { envelope, yaml } = renderAt(
      generatedAt ?? keptTime ?? new Date().toISOString().replace(/\.\d+Z$/, 'Z'),
    );
    refuseInvalid(context, envelope, yaml);
    const digests = replaceArtifact(context, publication, yaml);
    publication.onPublished(digests);
    return { envelope, digests };
  });
}
