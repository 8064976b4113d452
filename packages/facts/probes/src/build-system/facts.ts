import * as z from 'zod';
import { count, evidence, file, leading, maybeText, role, texts } from '../fields';

const commands = z.strictObject({
  install: maybeText,
  build: maybeText,
  test: maybeText,
  lint: maybeText,
  start: maybeText,
});

const projectRow = z.strictObject({
  path: z.string(),
  name: maybeText,
  version: maybeText,
  /** Only where the manifest has one. */
  description: z.string().optional(),
  ecosystem: z.string(),
  package_manager: maybeText,
  role,
  workspace: maybeText,
  depends_on: texts.readonly(),
  /** Those of them that only development needs. Only where there are any. */
  dev_depends_on: texts.readonly().optional(),
  /** Its parents, BOMs, plugins and SDKs from outside. Only where there are any. */
  builds_on: z
    .array(z.strictObject({ name: z.string(), version: z.string(), ...evidence }))
    .optional(),
  commands,
  scripts: z.array(z.strictObject({ name: z.string(), command: z.string() })),
  file,
});

const runtimeRow = z.strictObject({
  name: z.string(),
  version: z.string(),
  or_newer: z.boolean(),
  role,
  ...evidence,
});

const toolRow = z.strictObject({ name: z.string(), version: z.string(), role, ...evidence });

const frameworkRow = z.strictObject({
  name: z.string(),
  kind: z.string(),
  project: z.string(),
  role,
  ...evidence,
});

const conflict = z.strictObject({
  name: z.string(),
  project: z.string(),
  pins: z.array(z.strictObject({ version: z.string(), ...evidence })),
});

export const schema = z.strictObject({
  projects: z.array(projectRow),
  runtimes: z.array(runtimeRow),
  runtime_conflicts: z.array(conflict),
  frameworks: z.array(frameworkRow),
  /** The pinned versions of package managers, build wrappers, hooks and the like. Only where there are any. */
  tools: z.array(toolRow).optional(),
});

export const summarySchema = z.strictObject({
  project_count: count,
  ...leading(
    'projects',
    projectRow
      .pick({
        path: true,
        name: true,
        ecosystem: true,
        package_manager: true,
        workspace: true,
        file: true,
      })
      .extend({ commands: commands.partial() })
      .partial(),
  ),
  ...leading(
    'runtimes',
    z.strictObject({ name: z.string(), version: z.string(), places: count, ...evidence }),
  ),
  ...leading('runtime_conflicts', conflict),
  ...leading(
    'frameworks',
    z.strictObject({ name: z.string(), kind: z.string(), projects: count, ...evidence }),
  ),
});

export type Facts = z.infer<typeof schema>;
export type ProjectRow = z.infer<typeof projectRow>;
export type RuntimeRow = z.infer<typeof runtimeRow>;
export type ToolRow = z.infer<typeof toolRow>;
export type FrameworkRow = z.infer<typeof frameworkRow>;
export type Summary = z.infer<typeof summarySchema>;
