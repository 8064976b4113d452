import type { ProbeConfig, Role } from '@codegenie/probe-contract';
import { Fingerprints } from './fingerprints';
import { GlobMemo } from './glob-memo';
import type { InputView, Parser } from './input-view';
import { inputSelector, type Inputs } from './inputs';
import type { ViewOutcome } from './ledger';
import type { Listing } from './listing';
import type { MemoStore } from './parse-memo';
import { PathTable } from './path-table';
import { compileRoles } from './roles';
import { sharingOf, type FileSharing } from './sharing';
import { matchesSnapshot, takeSnapshot, type FilesSnapshot } from './snapshot';

interface ViewOptions {
  readonly probeName: string;
  readonly codeDigest: string;
  /** False for a probe that asked not to be cached. */
  readonly rememberParses: boolean;
  readonly checkDeadline: () => void;
}

/** The files of one listing, shared by all probes, so that each is fingerprinted once. */
export interface FileSet {
  readonly listing: Listing;
  /** With a second thread. It is only for a work tree. */
  readonly sharing?: FileSharing;
  /** Finds and fingerprints a probe's declared inputs. */
  select(declaredInputs: readonly string[]): Promise<Inputs>;
  /** The `ctx.files` of a probe with these inputs. */
  open(inputs: Inputs, options: ViewOptions): Promise<InputView>;
  /** Whether files that a cached probe followed are still as they were, or still absent. */
  areUnchanged(followed: ViewOutcome['followed']): Promise<boolean>;
  snapshot(): FilesSnapshot | undefined;
  /** Whether every path, and every fingerprint that was taken then, is as it was. */
  matches(snapshot: FilesSnapshot): Promise<boolean>;
  /** Remembers the fingerprints of settled files, so that the next run need not read them. */
  save(): Promise<void>;
}

export function createFileSet(
  listing: Listing,
  options: {
    readonly memos?: MemoStore;
    readonly roles?: ProbeConfig['roles'];
    /** With it, what each list of globs matched is remembered too. */
    readonly codeDigest?: string;
  } = {},
): FileSet {
  const fingerprints = new Fingerprints(listing, options.memos);
  const globs =
    options.memos && options.codeDigest
      ? new GlobMemo(options.memos, options.codeDigest)
      : undefined;
  const all = new PathTable(
    listing.files.map(({ path }) => path),
    globs,
  );
  const selected = new WeakMap<readonly string[], { inputs: Inputs; changes: number }>();
  let selector: ReturnType<typeof inputSelector> | undefined;
  let roleOf: ((path: string) => Role) | undefined;
  let parser: Parser | undefined;
  return {
    listing,
    async select(declaredInputs): Promise<Inputs> {
      const { changes } = fingerprints;
      const earlier = selected.get(declaredInputs);
      const inputs =
        earlier?.changes === changes
          ? earlier.inputs
          : await (selector ??= inputSelector(listing, all, fingerprints))(declaredInputs);
      selected.set(declaredInputs, { inputs, changes });
      return inputs;
    },
    sharing: sharingOf(listing, all, fingerprints),
    snapshot: () => takeSnapshot(listing, all, fingerprints),
    matches: (snapshot) => matchesSnapshot(snapshot, listing, all, fingerprints),
    async open(
      inputs,
      { probeName, codeDigest, rememberParses, checkDeadline },
    ): Promise<InputView> {
      const views = await import('./input-view');
      const roles = options.roles ?? {};
      return views.openView({
        inputs,
        fingerprints,
        parser: (parser ??= new views.Parser()),
        roleOf: (roleOf ??= compileRoles(roles)),
        checkDeadline,
        memos: rememberParses ? options.memos : undefined,
        probeName,
        codeDigest,
        settings: roles,
      });
    },
    async areUnchanged(followed): Promise<boolean> {
      for (const [path, fingerprint] of followed)
        if ((await fingerprints.of(fingerprints.indexOf(path))) !== fingerprint) return false;
      return true;
    },
    async save(): Promise<void> {
      await fingerprints.save();
      await globs?.save();
    },
  };
}
