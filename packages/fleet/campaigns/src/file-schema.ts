import { commandLine, variableNames } from '@codegenie/agents';
import { conditionsSchema } from '@codegenie/inventory';
import * as z from 'zod';
import { branchName, LONGEST_TITLE, oneOrMany, reviewer, text } from './fields';
import { fixSchema } from './fix/request';

export const fileSchema = z
  .strictObject({
    format_version: z.literal(1).optional(),
    find: conditionsSchema.nullish(),
    script: commandLine.optional(),
    prompt: text.optional(),
    prompt_file: text.optional(),
    fix: fixSchema.optional(),
    verify: commandLine.optional(),
    files: oneOrMany(text),
    env: variableNames.default([]),
    branch: branchName.optional(),
    base: branchName.optional(),
    title: text.max(LONGEST_TITLE).regex(/^.*$/, 'must be one line').optional(),
    body: z.string().max(8000).default(''),
    commit_message: text.max(8000).optional(),
    sign_off: z.boolean().default(false),
    labels: oneOrMany(text.max(50)),
    reviewers: oneOrMany(reviewer),
    draft: z.boolean().default(false),
  })
  .superRefine((file, context) => {
    const { script, prompt, prompt_file: promptFile, fix, branch, base } = file;
    const refuse = (message: string, ...path: string[]): void =>
      context.addIssue({ code: 'custom', message, path });
    if (base !== undefined && branch === base) refuse('must differ from "branch"', 'base');
    if ([script, prompt, promptFile, fix].filter(Boolean).length !== 1)
      refuse('needs one of "script", "prompt" and "prompt_file", or a "fix" such as {}');
    for (const key of ['branch', 'title'] as const)
      if (!fix && file[key] === undefined) refuse('is missing', key);
    if (fix && file.verify) refuse('goes under "fix", which runs it before and after', 'verify');
    for (const key of ['files', 'env'] as const)
      if (fix && file[key].length > 0) refuse('is for a script, and does not go with "fix"', key);
    if (fix?.perPackage && base !== undefined) refuse('does not go with "per_package"', 'base');
  });

export type Written = z.infer<typeof fileSchema>;
