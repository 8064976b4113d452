import { commandLine, variableNames } from '@codegenie/agents';
import { checkYaml } from '@codegenie/config/checked-yaml';
import { CodegenieError } from '@codegenie/errors';
import { compileConditions, conditionsSchema, type Query } from '@codegenie/inventory';
import {
  asLiteral,
  inlineWording,
  word,
  wordingIn,
  type Wording,
} from '@codegenie/upkeep-kit/agents';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { commandOf, ownPath, scriptWords, type Command, type Source } from './command';
import { shortHash } from './marks';
import { bytesOf, fingerprintOf } from './own-files';

const text = z.string().trim().min(1);
const BAD_BRANCH = /^[-/.]|[^\w./+-]|\.\.|\/[./]|[./]$|\.lock(?:\/|$)|^HEAD$|^refs\//;

const EVERY_REPOSITORY: Query = { terms: [], scopes: [], all: false, not: false };

const branchName = text
  .max(200)
  .refine(
    (name) => !BAD_BRANCH.test(name),
    "must be a branch's name, of letters, digits and . / + _ -",
  );

const reviewer = text
  .regex(/^@?[\w-]+(?:\/[\w.-]+)?$/, 'must be a login, or org/team')
  .transform((name) => name.replace(/^@/, ''));

function oneOrMany(item: z.ZodType<string>): z.ZodType<string[]> {
  return z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item))
    .default([]);
}

const schema = z
  .strictObject({
    format_version: z.literal(1).optional(),
    find: conditionsSchema.nullish(),
    script: commandLine.optional(),
    prompt: text.optional(),
    prompt_file: text.optional(),
    verify: commandLine.optional(),
    files: oneOrMany(text),
    env: variableNames.default([]),
    branch: branchName,
    base: branchName.optional(),
    title: text.max(256).regex(/^.*$/, 'must be one line'),
    body: z.string().max(8000).default(''),
    commit_message: text.max(8000).optional(),
    sign_off: z.boolean().default(false),
    labels: oneOrMany(text.max(50)),
    reviewers: oneOrMany(reviewer),
    draft: z.boolean().default(false),
  })
  .refine(({ branch, base }) => branch !== base, {
    path: ['base'],
    error: 'must differ from "branch"',
  })
  .refine(
    ({ script, prompt, prompt_file: file }) => [script, prompt, file].filter(Boolean).length === 1,
    'needs one of "script", "prompt" and "prompt_file"',
  );

export interface Campaign {
  /** It has no terms if the campaign is for every repository. */
  readonly query: Query;
  readonly change: Command | Wording;
  readonly verify: Command | undefined;
  readonly branch: string;
  readonly title: string;
  readonly body: string;
  /** The default branch, if absent. */
  readonly base?: string;
  /** The title, if absent. */
  readonly commitMessage?: string;
  readonly signOff?: boolean;
  readonly labels?: readonly string[];
  /** Each is a login or `org/team`. */
  readonly reviewers?: readonly string[];
  readonly draft?: boolean;
  /** Of all that decides what the change is and whether it passes, the content of its own files included. */
  readonly digest: string;
}

function contentOf({ readable }: Command): string[] {
  return readable.map(fingerprintOf);
}

export async function readCampaign(path: string): Promise<Campaign> {
  const content = bytesOf(path);
  const folder = dirname(resolve(path));
  if (!content)
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `there is no campaign file ${path}`,
      'give the path of its YAML file',
    );
  const { value, placeOf } = checkYaml(content, path, schema);
  const { find, script, prompt = '', prompt_file: promptFile, verify, files, env } = value;
  const { branch, base, title, body, labels, reviewers, draft } = value;
  const { commit_message: commitMessage, sign_off: signOff } = value;
  // Conditions that were commented out must not make it a campaign for every repository.
  if (find === null)
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${placeOf('find')} "find" is empty`,
      'give it a condition, or leave it out to mean every repository',
    );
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
  // Left out where unused, so that a campaign still knows the commits that it made before these keys.
  const message = commitMessage !== undefined || signOff ? [commitMessage, signOff] : [];
  return {
    query: find ? compileConditions(find) : EVERY_REPOSITORY,
    change,
    verify: check,
    branch,
    base,
    title,
    body,
    commitMessage,
    signOff,
    labels,
    reviewers,
    draft,
    digest: shortHash([...decisive, ...message]),
  };
}
