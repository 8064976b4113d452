import { commandLine, variableNames } from '@codegenie/agents';
import { checkYaml } from '@codegenie/config/checked-yaml';
import { CodegenieError } from '@codegenie/errors';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { compileConditions, conditionsSchema, type Query } from '@codegenie/inventory';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { asLiteral, inlineWording, word, wordingIn, type Wording } from '../crew/wording';
import { commandOf, ownPath, scriptWords, type Command, type Source } from './command';
import { bytesOf, fingerprintOf } from './own-files';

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
    files: z
      .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(text))
      .default([]),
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

export interface Campaign {
  readonly query: Query;
  readonly change: Command | Wording;
  readonly verify: Command | undefined;
  readonly branch: string;
  readonly title: string;
  readonly body: string;
  /** Of all that decides what the change is and whether it passes, the content of its own files included. */
  readonly digest: string;
}

function contentOf({ readable }: Command): string[] {
  return readable.map(fingerprintOf);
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
    files,
    env,
    branch,
    title,
    body,
  } = value;
  const sourceOf = (key: string): Source => ({ folder, place: placeOf(key) });
  const shared = { readable: files.map((one) => ownPath(one, sourceOf('files'))), passed: env };
  const wording = (): Wording =>
    promptFile === undefined
      ? inlineWording('task', asLiteral(prompt), [])
      : wordingIn(ownPath(promptFile, sourceOf('prompt_file')));
  const change = script
    ? commandOf(scriptWords(script, folder), sourceOf('script'), shared)
    : wording();
  const substance =
    'argv' in change ? contentOf(change) : await word(change, { brief: '', matches: '' });
  const check = verify && commandOf(verify, sourceOf('verify'), shared);
  const decisive = [find, script, substance, verify, check && contentOf(check), env, title];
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
