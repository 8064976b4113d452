import { checkValue, checkYaml } from '@codegenie/config/checked-yaml';
import { CodegenieError } from '@codegenie/errors';
import { compileConditions, type Query } from '@codegenie/inventory';
import {
  asLiteral,
  inlineWording,
  word,
  wordingIn,
  type Wording,
} from '@codegenie/upkeep-kit/agents';
import { dirname, resolve } from 'node:path';
import { commandOf, ownPath, scriptWords, type Command, type Source } from './command';
import { LONGEST_TITLE } from './fields';
import { fileSchema, type Written } from './file-schema';
import { defaultBranchOf, defaultTitleOf, fixSchema, type FixRequest } from './fix/request';
import { shortHash } from './marks';
import { bytesOf, fingerprintOf } from './own-files';

export const EVERY_REPOSITORY: Query = { terms: [], scopes: [], all: false, not: false };

const FIX_TASK =
  'Make the moves that failed, and change the code as their new versions need. Change nothing else.';

export interface Campaign {
  /** It has no terms if the campaign is for every repository. */
  readonly query: Query;
  /** With `fix`, it is the task of the agent that may finish one. */
  readonly change: Command | Wording;
  readonly fix?: FixRequest;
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

function pullRequestIn(file: Written): Omit<Campaign, 'query' | 'change' | 'verify' | 'digest'> {
  const { fix, base, body, labels, reviewers, draft } = file;
  const branch = file.branch ?? (fix ? defaultBranchOf(fix, base) : '');
  const title = file.title ?? (fix ? defaultTitleOf(fix).slice(0, LONGEST_TITLE) : '');
  const { commit_message: commitMessage, sign_off: signOff } = file;
  return { branch, base, title, body, commitMessage, signOff, labels, reviewers, draft };
}

/** A fix is planned anew on each run, so its digest is only of what the commit says. */
function campaignToFix(file: Written, fix: FixRequest): Campaign {
  const pull = pullRequestIn(file);
  return {
    ...pull,
    query: file.find ? compileConditions(file.find) : EVERY_REPOSITORY,
    change: inlineWording('task', FIX_TASK, []),
    fix,
    verify: undefined,
    digest: shortHash(['fix', pull.title, pull.commitMessage, pull.signOff]),
  };
}

/** The campaign of a file that has these keys. */
export function fixCampaign(keys: { readonly fix: object } & Record<string, unknown>): Campaign {
  const file = checkValue(keys, 'the command line', fileSchema);
  return campaignToFix(file, file.fix ?? fixSchema.parse({}));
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
  const { value, placeOf } = checkYaml(content, path, fileSchema);
  const { find, script, prompt = '', prompt_file: promptFile, verify, files, env } = value;
  const { title, commit_message: commitMessage, sign_off: signOff } = value;
  // Conditions that were commented out must not make it a campaign for every repository.
  if (find === null)
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${placeOf('find')} "find" is empty`,
      'give it a condition, or leave it out to mean every repository',
    );
  if (value.fix) return campaignToFix(value, value.fix);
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
    ...pullRequestIn(value),
    digest: shortHash([...decisive, ...message]),
  };
}
