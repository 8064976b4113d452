import { YAML_FILE, type ArtifactDigests } from './context-folder';

export type Mismatch = {
  readonly file: string;
  readonly problem: string;
};

function byFile({ yaml_sha256: yaml, raw_sha256: raw }: ArtifactDigests): Map<string, string> {
  return new Map([...(yaml === null ? [] : [[YAML_FILE, yaml] as const]), ...Object.entries(raw)]);
}

/** Each file of the artifact that is missing, unexpected or changed. */
export function compareDigests(recorded: ArtifactDigests, found: ArtifactDigests): Mismatch[] {
  const expected = byFile(recorded);
  const actual = byFile(found);
  return [...new Set([...expected.keys(), ...actual.keys()])].flatMap((file) => {
    const wanted = expected.get(file);
    const got = actual.get(file);
    if (wanted === got) return [];
    if (got === undefined) return [{ file, problem: 'is missing' }];
    return [
      {
        file,
        problem:
          wanted === undefined
            ? 'is not in the run record'
            : `has changed: recorded ${wanted}, found ${got}`,
      },
    ];
  });
}
