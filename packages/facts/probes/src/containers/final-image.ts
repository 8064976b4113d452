import { itemsOf, parseJson, textOf } from '@codegenie/parsers';
import { posix } from 'node:path';
import type { Final } from './facts';
import { unquoted, wordsOf, type Instruction } from './instructions';

interface Command {
  readonly words: string[];
  readonly isShellForm: boolean;
}

/** What a stage hands on to one that is built from it. Values stay as written: variables are not recorded. */
export interface ImageConfig {
  user?: string;
  workdir?: string;
  ports: Set<string>;
  entrypoint?: Command;
  cmd?: Command;
  hasOwnCmd?: boolean;
  healthcheck?: boolean;
}

const MOST_PORTS = 1000;

export function inherit(base: ImageConfig | undefined): ImageConfig {
  return { ...base, ports: new Set(base?.ports), hasOwnCmd: false };
}

/** Anything but a JSON list of strings is run by a shell. */
function commandOf(rest: string): Command | undefined {
  const parsed = rest.startsWith('[') ? parseJson(rest) : undefined;
  if (!parsed?.ok)
    return rest === '' ? undefined : { words: [wordsOf(rest).join(' ')], isShellForm: true };
  const words = itemsOf(parsed.value).map((item) => textOf(item) ?? '');
  // `[""]`, like `[]`, clears what was inherited.
  return words.join('') === '' ? undefined : { words, isShellForm: false };
}

function workdirAfter(current: string | undefined, written: string): string {
  const isRelative = !/^(?:[/\\$]|[A-Za-z]:)/.test(written);
  return isRelative && current !== undefined && current.length < 4096
    ? posix.join(current, written)
    : written;
}

export function apply(config: ImageConfig, { keyword, rest }: Instruction): void {
  if (keyword === 'USER') config.user = unquoted(rest);
  else if (keyword === 'WORKDIR') config.workdir = workdirAfter(config.workdir, unquoted(rest));
  else if (keyword === 'HEALTHCHECK') config.healthcheck = rest.toUpperCase() !== 'NONE';
  else if (keyword === 'CMD') [config.cmd, config.hasOwnCmd] = [commandOf(rest), true];
  else if (keyword === 'ENTRYPOINT') {
    config.entrypoint = commandOf(rest);
    // A new entry point drops the arguments that were meant for the old one.
    if (!config.hasOwnCmd) config.cmd = undefined;
  } else if (keyword === 'EXPOSE') {
    for (const port of wordsOf(rest))
      if (config.ports.size < MOST_PORTS) config.ports.add(unquoted(port));
  }
}

export function toFinal({
  user,
  workdir,
  ports,
  entrypoint,
  cmd,
  healthcheck = false,
}: ImageConfig): Final {
  return {
    user: user ?? null,
    workdir: workdir ?? null,
    ports: [...ports].sort(),
    entrypoint: entrypoint?.words ?? null,
    cmd: cmd?.words ?? null,
    healthcheck,
    shell_form: (entrypoint ?? cmd)?.isShellForm ?? false,
  };
}
