import type { AppContext } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';

export interface ChangeFlags {
  readonly folder: string;
  readonly advisories: string | undefined;
  readonly apply: boolean;
  readonly preview: boolean;
  readonly json: boolean;
  readonly allowMajor: boolean;
  readonly allowOverrides: boolean;
  readonly verify: string | undefined;
  readonly sandbox: string | undefined;
}

/** A command that plans a change to a repository, and makes it only with `--apply`. */
export abstract class ChangingCommand extends Command<AppContext> implements ChangeFlags {
  folder = Option.String('-C', '.', {
    description: '<dir> The repository, in place of this folder',
  });
  advisories = Option.String('--advisories', {
    description: '<dir> The store of advisories, in place of your own',
  });
  apply = Option.Boolean('--apply', false, { description: 'Change the files' });
  preview = Option.Boolean('--preview', false, { description: 'Show the diff' });
  json = Option.Boolean('--json', false, { description: 'Print the plan as JSON' });
  allowMajor = Option.Boolean('--allow-major', false, {
    description: 'Let a package go to a new major version',
  });
  allowOverrides = Option.Boolean('--allow-overrides', false, {
    description: 'Add or raise an override where a package holds a fix back',
  });
  verify = Option.String('--verify', {
    description: '<command> Run these tests in the sandbox, before and after',
  });
  sandbox = Option.String('--sandbox', {
    description:
      "<fs-only|fs+no-net|none> Where the repository's code runs; the default is fs-only",
  });
}
