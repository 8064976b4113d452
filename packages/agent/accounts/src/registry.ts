import { CodegenieError, nearest } from '@codegenie/errors';
import { readFile, realPathOf, withLock, writeFileAtomically } from '@codegenie/safe-fs';
import { mkdirSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod';
import { nameOf, SLUG, TOOLS, type AccountName } from './names';

const FORMAT_VERSION = 1;

// Loose throughout, so that fields which a later version added survive a write by this one.
const account = z.looseObject({
  tool: z.enum(TOOLS),
  slug: z.string().regex(SLUG),
  alias: z.string(),
  /** The vendor's CLI signs in to this folder. We never read its credentials. */
  home: z.string().refine(isAbsolute),
  email: z.string().optional(),
  plan: z.string().optional(),
  id: z.string().optional(),
  /** Whether history, config and skills are linked with the other Codex homes that say so. */
  shares_state: z.boolean().default(false),
});

const isName = (text: string): boolean =>
  TOOLS.some((tool) => text.startsWith(`${tool}/`) && SLUG.test(text.slice(tool.length + 1)));

// A rule that was mistyped by hand would never match, and its projects would get the default.
const rule = z
  .looseObject({
    kind: z.enum(['folder', 'remote']),
    /** A real path, or the leading steps of `host/owner/name`. */
    pattern: z.string().min(1),
    /** As `tool/slug`, in order of preference. */
    accounts: z.array(z.string().refine(isName)).min(1),
  })
  .refine(
    ({ kind, pattern }) =>
      kind === 'folder'
        ? isAbsolute(pattern) && resolve(pattern) === pattern
        : /^[^\sA-Z:@*/]+(?:\/[^\sA-Z*/]+)*$/.test(pattern),
    { path: ['pattern'] },
  );

const content = z.looseObject({
  format_version: z.literal(FORMAT_VERSION),
  accounts: z.array(account).refine((all) => new Set(all.map(nameOf)).size === all.length),
  /** Tool → slug. */
  defaults: z.record(z.string(), z.string().optional()),
  rules: z.array(rule),
});

export type Account = z.infer<typeof account>;
export type Rule = z.infer<typeof rule>;
export type Accounts = z.infer<typeof content>;

export interface Registry {
  /** Holds the registry, the health store and, by default, the homes. */
  readonly folder: string;
  /** Throws `REGISTRY_CORRUPT` rather than pass a damaged file off as an empty one. */
  read(): Accounts;
  /** Reads, changes and writes under a lock. If `change` throws, nothing is written. */
  update(change: (current: Accounts) => Accounts): Promise<Accounts>;
  /** Where a new account's home goes. */
  homeFor(name: AccountName): string;
}

function decode(path: string, text: string): Accounts {
  const corrupt = (
    problem: string,
    hint: string = 'mend it, or move it away and add the accounts again; their homes are untouched',
  ): CodegenieError => new CodegenieError('REGISTRY_CORRUPT', `${path} ${problem}`, hint);
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw corrupt('is not JSON, or cannot be read');
  }
  // A launcher parses it once, which is quicker than compiling a parser first.
  const checked = content.safeParse(value, { jitless: true });
  if (checked.success) return checked.data;
  if (z.object({ format_version: z.number().gt(FORMAT_VERSION) }).safeParse(value).success)
    throw corrupt('was written by a later version', 'upgrade codegenie');
  throw corrupt(`is invalid at "${checked.error.issues[0]?.path.join('.') ?? ''}"`);
}

export function openRegistry(folder: string): Registry {
  const written = join(folder, 'registry.json');
  const path = realPathOf(written) ?? written;
  function read(): Accounts {
    const bytes = readFile(path, 2 ** 24);
    if (!bytes.ok && bytes.problem === 'missing')
      return { format_version: FORMAT_VERSION, accounts: [], defaults: {}, rules: [] };
    return decode(path, bytes.ok ? String(bytes.value) : '');
  }
  return {
    folder,
    read,
    update(change): Promise<Accounts> {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return withLock(join(folder, '.lock'), () => {
        const next = content.parse(change(read()));
        writeFileAtomically(path, `${JSON.stringify(next, null, 2)}\n`);
        return next;
      });
    },
    homeFor: ({ tool, slug }) => join(folder, 'homes', tool, slug),
  };
}

export function findAccount({ accounts }: Accounts, name: string): Account | undefined {
  return accounts.find((one) => nameOf(one) === name);
}

export function requireAccount(registered: Accounts, name: AccountName): Account {
  const found = findAccount(registered, nameOf(name));
  if (found) return found;
  const guess = nearest(
    name.slug,
    registered.accounts.filter(({ tool }) => tool === name.tool).map(({ slug }) => slug),
  );
  const hint = guess
    ? `did you mean ${name.tool}/${guess}?`
    : `add it with "codegenie-agent account add ${nameOf(name)}"`;
  throw new CodegenieError('NOT_FOUND', `there is no account ${nameOf(name)}`, hint);
}
