import { identityDigest } from '@codegenie/hashing';
import { OwnedFolder } from '@codegenie/safe-fs';

export const YAML_FILE = 'repo-context.yaml';
export const RUNS = 'runs';

/** The digests of one run's files. */
export type ArtifactDigests = {
  readonly yaml_sha256: string | null;
  /** By path, such as `raw/ci.json`. */
  readonly raw_sha256: Readonly<Record<string, string>>;
};

export function rawFileOf(probe: string): string {
  return `raw/${probe}.json`;
}

/** The `context/` folder, which holds one run's artifact and the records of all runs. */
export function openContextFolder(path: string, fileMode?: number): OwnedFolder {
  const names = [
    YAML_FILE,
    `${YAML_FILE}.invalid`,
    'schema-version.txt',
    'raw',
    RUNS,
    '.publishing',
    '.unaudited',
  ];
  return new OwnedFolder(path, { names, proof: YAML_FILE, fileMode });
}

function hashFile(folder: OwnedFolder, name: string): string | null {
  const bytes = folder.read(name);
  return bytes ? identityDigest(bytes) : null;
}

export function digestsOnDisk(
  folder: OwnedFolder,
  digestOf: (name: string) => string | null = (name) => hashFile(folder, name),
): ArtifactDigests {
  const rawFiles = folder
    .list('raw')
    .filter((name) => name.endsWith('.json'))
    .map((name) => `raw/${name}`);
  return {
    yaml_sha256: digestOf(YAML_FILE),
    raw_sha256: Object.fromEntries(rawFiles.map((name) => [name, digestOf(name) ?? 'unreadable'])),
  };
}
