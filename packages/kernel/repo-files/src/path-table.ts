import { identityDigest } from '@codegenie/hashing';
import { indexPaths } from '@codegenie/path-patterns';
import type { GlobMemo } from './glob-memo';

/** Sorted paths, and what is worked out from them on first use. Probes that see every name share one. */
export class PathTable {
  readonly paths: readonly string[];
  readonly #memo: GlobMemo | undefined;
  #digest: string | undefined;
  #positions: Map<string, number> | undefined;
  #index: ReturnType<typeof indexPaths> | undefined;

  constructor(paths: readonly string[], memo?: GlobMemo) {
    this.paths = paths;
    this.#memo = memo;
  }

  /** No path is empty or holds a NUL, so no two lists share it. */
  get digest(): string {
    return (this.#digest ??= identityDigest(this.paths.join('\0')));
  }

  positionOf(path: string): number | undefined {
    if (!this.#positions) {
      const positions = new Map<string, number>();
      this.paths.forEach((one, position) => positions.set(one, position));
      this.#positions = positions;
    }
    return this.#positions.get(path);
  }

  /** The positions of the paths that these globs match, in order. */
  matching(globs: readonly string[]): number[] {
    const match = (): number[] => (this.#index ??= indexPaths(this.paths))(globs);
    return this.#memo?.matching(this.digest, globs, match) ?? match();
  }
}
