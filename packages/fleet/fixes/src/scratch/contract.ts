// What a recipe gets to work with: the network, and scratch copies in which to run its tool.
import type { Environment } from '@codegenie/exec-allowlist';

export interface Workbench {
  /** The user's own, in which to look for their registry settings. No tool inherits it. */
  readonly env: Environment;
  readonly home: string;
  /** The body of a GET, or undefined for a 404. It goes through the user's proxy. */
  fetch(url: string, options?: FetchOptions): Promise<Buffer | undefined>;
  /** Gives `work` an empty folder, and removes it afterwards. */
  inCopy<Value>(work: (copy: Copy) => Promise<Value>, options?: CopyOptions): Promise<Value>;
}

export interface FetchOptions {
  readonly headers?: Readonly<Record<string, string>>;
  /** Certificates in PEM, trusted on top of Node's. */
  readonly ca?: string | undefined;
  readonly proxy?: string | undefined;
}

export interface CopyOptions {
  /**
   * Says which of the repository's code the tool cannot help running, such as "its Gemfile".
   * Programs then run in the sandbox. Where there is none, the fix is declined with this reason.
   */
  readonly runs?: string | undefined;
}

/** A scratch folder that stands for the repository. It holds only what is written to it. */
export interface Copy {
  readonly path: string;
  /** The tool's `HOME`, which starts empty. */
  readonly home: string;
  /** For downloads. It lasts for the whole run. */
  readonly cache: string;
  /** If set, the repository's code runs here, so no credential may be written or passed. */
  readonly isUntrusted: boolean;
  /** `file` is relative to `path`, or is absolute and inside `home`. */
  write(file: string, content: string | Uint8Array): void;
  read(file: string): Buffer;
  /** Gives what the program printed, and throws its complaint if it fails. */
  run(program: string, args: readonly string[], options?: RunOptions): Promise<string>;
}

export interface RunOptions {
  /** Relative to the copy. */
  readonly cwd?: string;
  /** On top of PATH, HOME, and the user's locale, proxy and certificates. */
  readonly env?: Environment;
  /** More folders that a sandboxed program may read. */
  readonly readable?: readonly string[];
}
