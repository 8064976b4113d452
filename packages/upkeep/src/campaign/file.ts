import { commandLine, variableNames } from '@codegenie/agents';
import { checkYaml } from '@codegenie/config/checked-yaml';
import { CodegenieError } from '@codegenie/errors';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { compileConditions, conditionsSchema, type Query } from '@codegenie/inventory';
import { kindOf, readFile, realPathOf } from '@codegenie/safe-fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { asLiteral, inlineWording, word, wordingIn, type Wording } from '../crew/wording';

const HERE = '{here}';
const text = z.string().trim().min(1);
const BAD_BRANCH = /^[-/.]|[^\w./+-]|\.\.|\/[./]|[./]$|\.lock(?:\/|$)|^HEAD$|^refs\//;

const schema = z
  .strictObject({
    format_version: z.literal(1).optional(),
    find: conditionsSchema,
    script: commandLine.optional(),
    prompt: text.optional(),
    prompt_file: text.optional(),
    verify: commandLine.optional(),
    env: variableNames.default([]),
    branch: text
      .max(200)
      .refine(
        (name) => !BAD_BRANCH.test(name),
        "must be a branch's name, of letters, digits and . / + _ -",
      ),
    title: text.max(256).regex(/^.*$/, 'must be one line'),
    body: z.string().max(8000).default(''),
  })
  .refine(
    ({ script, prompt, prompt_file: file }) => [script, prompt, file].filter(Boolean).length === 1,
    'needs one of "script", "prompt" and "prompt_file"',
  );

export interface Command {
  readonly argv: readonly string[];
  /** The campaign's own files that it names, which a sandbox has to show. */
  readonly readable: readonly string[];
  readonly passed: readonly string[];
}

export interface Campaign {
  readonly query: Query;
  readonly change: Command | Wording;
  readonly verify: Command | undefined;
  readonly branch: string;
  readonly title: string;
  readonly body: string;
  /** Of all that decides what the change is and whether it passes, its scripts' content included. */
  readonly digest: string;
}

function bytesOf(path: string): Buffer | undefined {
  const read = readFile(realPathOf(path) ?? path, 2 ** 26);
  return read.ok ? read.value : undefined;
}

function commandOf(
  words: readonly string[],
  folder: string,
  place: string,
  passed: readonly string[],
): Command {
  const readable = words
    .filter((one) => one.startsWith(HERE))
    .map((one) => resolve(folder + one.slice(HERE.length)));
  const missing = readable.find((path) => kindOf(path) === 'missing');
  if (missing !== undefined)
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `${place} names ${missing}, which does not exist`,
      `${HERE} is the campaign file's folder`,
    );
  return {
    argv: words.map((one) =>
      one.startsWith(HERE) ? resolve(folder + one.slice(HERE.length)) : one,
    ),
    readable,
    passed,
  };
}

/** A script is the campaign's own, so a relative one is beside the campaign file and never the repository's. */
function scriptWords([program = '', ...args]: readonly string[], folder: string): string[] {
  const isRelative =
    !program.startsWith('/') &&
    !program.startsWith(HERE) &&
    (program.includes('/') || kindOf(resolve(folder, program)) === 'file');
  return [isRelative ? `${HERE}/${program}` : program, ...args];
}

function contentOf({ readable }: Command): string[] {
  return readable.map((file) => identityDigest(bytesOf(file) ?? ''));
}

export async function readCampaign(path: string): Promise<Campaign> {
  const [content, folder] = [bytesOf(path), dirname(resolve(path))];
  if (!content)
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `there is no campaign file ${path}`,
      'give the path of its YAML file',
    );
  const { value, placeOf } = checkYaml(content, path, schema);
  const {
    find,
    script,
    prompt = '',
    prompt_file: promptFile,
    verify,
    env,
    branch,
    title,
    body,
  } = value;
  const wording = (): Wording =>
    promptFile === undefined
      ? inlineWording('task', asLiteral(prompt), [])
      : wordingIn(resolve(folder, promptFile));
  const change = script
    ? commandOf(scriptWords(script, folder), folder, placeOf('script'), env)
    : wording();
  const substance =
    'argv' in change ? contentOf(change) : await word(change, { brief: '', matches: '' });
  const check = verify && commandOf(verify, folder, placeOf('verify'), env);
  const decisive = [find, script, substance, verify, check && contentOf(check), title];
  return {
    query: compileConditions(find),
    change,
    verify: check,
    branch,
    title,
    body,
    digest: bareHex(identityDigest(JSON.stringify(decisive))).slice(0, 16),
  };
}
