import * as z from 'zod';
import { PRESETS } from './presets';

/** With any of these, an agent could push or act as the user. */
export const WITHHELD = [
  'GH_TOKEN',
  'GITHUB_TOKEN',
  'GH_ENTERPRISE_TOKEN',
  'GITHUB_ENTERPRISE_TOKEN',
  'SSH_AUTH_SOCK',
];

const text = z.string().min(1);

export const sandboxMode = z.enum(['none', 'fs-only', 'fs+no-net']);

/** A list of words. Plain text is split at spaces, since no shell will read it. */
export const commandLine: z.ZodType<string[]> = z.preprocess(
  (value, context) => {
    if (typeof value !== 'string') return value;
    if (/["'`$&|;<>*?\\\n]/.test(value.trim()))
      context.addIssue('is not run by a shell; write it as a list, such as [sh, -c, "a && b"]');
    return value.split(/\s+/).filter(Boolean);
  },
  // YAML reads the word `true`, and any number, as other than text.
  z
    .array(
      z.union(
        [z.string(), z.boolean().transform(String), z.int().transform(String)],
        'must be text in quotes',
      ),
    )
    .min(1),
);

export const variableNames = z.array(
  z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "must be a variable's name")
    .refine((name) => !WITHHELD.includes(name), 'would let it push as you, and is never passed on'),
);

/** One entry under `agents` in a policy. */
export const agentSettings = z
  .strictObject({
    preset: z.enum(Object.keys(PRESETS)),
    command: commandLine,
    model_args: z.array(text),
    model: text,
    prompt_via: z.enum(['arg', 'stdin']),
    /** In seconds. */
    timeout: z.number().positive().max(86_400),
    env: variableNames,
    sandbox: sandboxMode,
    bypass_permissions: z.boolean(),
    trust_workspace: z.boolean(),
  })
  .partial();

export type SandboxMode = z.infer<typeof sandboxMode>;
export type AgentSettings = z.infer<typeof agentSettings>;
