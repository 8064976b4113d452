import { identityDigest, type IdentityDigest } from '@codegenie/hashing';
import { compareText, isJsonObject, type ProbeConfig, type Task } from '@codegenie/probe-contract';

/** All that a probe's result may depend on. No clock, size, modification time or folder name is among them. */
export interface KeyParts {
  readonly name: string;
  readonly version: string;
  /** The probe's own, so that a change to one schema leaves other probes' entries alone. */
  readonly schemaVersion: string;
  /** Of the code that ships the probe. */
  readonly codeDigest: string;
  readonly config: ProbeConfig;
  readonly task: Task;
  readonly languages: readonly string[];
  /** Probe name → digest of its result, or null if it gave none. */
  readonly upstream: Readonly<Record<string, string | null>>;
  /** Of the sorted (path, content hash) pairs of its declared inputs. */
  readonly inputsDigest: string;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  return isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)))
    : value;
}

export function keyFor(parts: KeyParts): IdentityDigest {
  return identityDigest(JSON.stringify(parts, withSortedKeys));
}
