import { CodegenieError } from '@codegenie/errors';

/** Why no plugin was loaded. Each variant carries only its own evidence. */
export type PluginRejected =
  | {
      readonly kind: 'LockFileMalformed';
      readonly file: string;
      readonly line?: number;
      readonly reason: string;
    }
  | { readonly kind: 'MissingPluginDirectory'; readonly plugin: string }
  | { readonly kind: 'MissingManifest'; readonly plugin: string }
  | {
      readonly kind: 'SchemaViolation';
      readonly plugin: string;
      readonly line?: number;
      readonly reason: string;
    }
  | { readonly kind: 'UnlockedPlugin'; readonly plugin: string }
  | { readonly kind: 'SymlinkEscape'; readonly plugin: string; readonly link: string }
  | {
      readonly kind: 'UnreadablePlugin';
      readonly plugin: string;
      readonly file: string;
      readonly reason: string;
    }
  | {
      readonly kind: 'IntegrityMismatch';
      readonly plugin: string;
      readonly expected: string;
      readonly actual: string;
    }
  | { readonly kind: 'MissingExtends'; readonly plugin: string; readonly extends: string }
  | { readonly kind: 'CircularExtends'; readonly cycle: readonly string[] }
  | { readonly kind: 'PluginImportError'; readonly plugin: string; readonly reason: string }
  /** With `isBuiltIn`, the name was taken before any plugin was loaded. */
  | {
      readonly kind: 'NameCollision';
      readonly probe: string;
      readonly plugins: readonly string[];
      readonly isBuiltIn: boolean;
    };

const LOCK = 'run "codegenie plugins lock"';

function place(file: string, line: number | undefined): string {
  return line === undefined ? file : `${file}:${line}`;
}

function explain(rejected: PluginRejected): readonly [message: string, hint: string] {
  switch (rejected.kind) {
    case 'LockFileMalformed':
      return [
        `${place(rejected.file, rejected.line)} ${rejected.reason}`,
        `repair it, or delete it and ${LOCK}`,
      ];
    case 'MissingPluginDirectory':
      return [
        `"${rejected.plugin}" is locked, but its folder is gone`,
        `put the folder back, or ${LOCK} to drop it`,
      ];
    case 'MissingManifest':
      return [
        `${rejected.plugin}/ has no plugin.yaml`,
        'add one with a name and a version, or move the folder away',
      ];
    case 'SchemaViolation':
      return [
        `${place(`${rejected.plugin}/plugin.yaml`, rejected.line)} ${rejected.reason}`,
        `repair it, then ${LOCK}`,
      ];
    case 'UnlockedPlugin':
      return [`"${rejected.plugin}" is not in the lock`, `read its code, then ${LOCK}`];
    case 'SymlinkEscape':
      return [
        `${rejected.link} is a link that leads out of its plugin's folder, or nowhere`,
        'replace the link with a copy',
      ];
    case 'UnreadablePlugin':
      return [
        `${rejected.file} ${rejected.reason}`,
        'repair or remove it: the digest covers every file of a plugin',
      ];
    case 'IntegrityMismatch':
      return [
        `"${rejected.plugin}" has changed since it was locked: expected ${rejected.expected}, found ${rejected.actual}`,
        `if you trust the change, ${LOCK}`,
      ];
    case 'MissingExtends':
      return [
        `"${rejected.plugin}" extends "${rejected.extends}", which is not there`,
        'add that plugin, or remove it from extends',
      ];
    case 'CircularExtends':
      return [
        `plugins extend each other: ${rejected.cycle.join(' → ')}`,
        'remove one of these from extends',
      ];
    case 'PluginImportError':
      return [
        `${rejected.plugin}/api.mjs could not be loaded: ${rejected.reason}`,
        `repair it, then ${LOCK}`,
      ];
    case 'NameCollision':
      return rejected.isBuiltIn
        ? [
            `"${rejected.plugins.join()}" cannot replace the built-in probe "${rejected.probe}"`,
            'rename its probe',
          ]
        : [
            `the probe "${rejected.probe}" is defined by ${rejected.plugins.map((name) => `"${name}"`).join(' and ')}`,
            'rename one, or give one plugin a narrower scope or a higher precedence',
          ];
  }
}

/** The error that the CLI shows. It exits 4. */
export function rejectionToError(rejected: PluginRejected): CodegenieError {
  const [message, hint] = explain(rejected);
  return new CodegenieError('PLUGIN_REJECTED', `${rejected.kind}: ${message}`, hint, {
    cause: rejected,
  });
}
