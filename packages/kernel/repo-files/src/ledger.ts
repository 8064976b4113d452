// What one run of a probe has read, and what became of each file.
import type { FileCounts } from '@codegenie/probe-contract';
import { ABSENT } from './fingerprints';
import type { Inputs } from './inputs';

export const PARSED = '';

export interface ViewOutcome {
  readonly counts: FileCounts;
  readonly followed: readonly (readonly [path: string, fingerprint: string])[];
  /** Files that no longer matched their fingerprint. With any, the result must not be cached. */
  readonly changed: readonly string[];
}

export class Ledger {
  readonly inputs: Inputs;
  /** Path → fingerprint. */
  readonly followed = new Map<string, string>();
  readonly changed = new Set<string>();
  /** Path → the code of its problem, or `PARSED`. */
  readonly #outcomes = new Map<string, string>();

  constructor(inputs: Inputs) {
    this.inputs = inputs;
  }

  /** Its fingerprint, `''` if only its name was declared, or undefined if not even that. */
  declaredAs(path: string): string | undefined {
    const position = this.inputs.table.positionOf(path);
    return position === undefined ? undefined : this.inputs.fingerprints[position];
  }

  /** A file's first problem stands. */
  note(path: string, outcome: string): void {
    if (!this.#outcomes.get(path)) this.#outcomes.set(path, outcome);
  }

  close(): ViewOutcome {
    const followed = [...this.followed].sort(([a], [b]) => (a < b ? -1 : 1));
    return { counts: this.#counts(), followed, changed: [...this.changed].sort() };
  }

  #counts(): FileCounts {
    const problems = [...this.#outcomes].filter((entry) => entry[1] !== PARSED);
    const having = (code: string): string[] =>
      problems.flatMap(([path, outcome]) => (outcome === code ? [path] : []));
    const tooLarge = having('FILE_TOO_LARGE').length;
    return {
      matched:
        this.inputs.fingerprints.filter((one) => one !== '').length +
        [...this.followed.values()].filter((one) => one !== ABSENT).length,
      parsed: this.#outcomes.size - problems.length,
      failed: problems.length - tooLarge - having('FILE_MISSING').length,
      tooLarge,
      unreadable: having('FILE_UNREADABLE').sort(),
    };
  }
}
