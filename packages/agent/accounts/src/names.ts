import { CodegenieError } from '@codegenie/errors';

export const TOOLS = ['codex', 'claude'] as const;

export type Tool = (typeof TOOLS)[number];

/** An account's identity. Both tools may have a `work`. */
export interface AccountName {
  readonly tool: Tool;
  readonly slug: string;
}

/** In lower case, as it names a folder, and on macOS `Work` is the same one. */
export const SLUG = /^[a-z\d][a-z\d._-]{0,63}$/;

export function nameOf({ tool, slug }: AccountName): string {
  return `${tool}/${slug}`;
}

export function parseName(text: string): AccountName {
  const [written, slug = ''] = text.toLowerCase().split(/\/(.*)/s);
  const tool = TOOLS.find((one) => one === written);
  if (tool !== undefined && SLUG.test(slug)) return { tool, slug };
  throw new CodegenieError(
    'BAD_USAGE',
    `"${text}" is not an account's name`,
    'write codex/<slug> or claude/<slug>, with letters, digits and . _ - in the slug',
  );
}
