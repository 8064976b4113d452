import { CodegenieError } from '@codegenie/errors';
import { builtInProbes } from '@codegenie/probes';
import { kindOf } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { MANIFEST_FILE, PLUGIN_NAME } from './manifest';
import { writeShared } from './write-shared';

const GIT_ATTRIBUTES =
  '# The lock covers exact bytes, so git must not rewrite line ends here.\n* -text\n';

function manifestFor(name: string): string {
  return `name: "${name}"
version: 0.1.0
# scope: { languages: [python], tasks: [gather] }
`;
}

function apiFor(probe: string): string {
  return String.raw`// After any edit in this folder, run: codegenie plugins lock
export default ({ defineProbe, z }) => ({
  probes: [
    defineProbe({
      name: '${probe}',
      // The probe can read only these files, and runs again only when one of them changes.
      declaredInputs: ['**/*.{md,js,ts,py,go,rs,java,rb}'],
      schema: z.object({ todos: z.array(z.object({ file: z.string(), line: z.number() })) }),
      async run(repo, { files }) {
        const todos = [];
        const warnings = [];
        for (const file of files.list()) {
          const text = await files.text(file);
          if (!text.ok) {
            warnings.push(text.problem);
            continue;
          }
          text.value.split('\n').forEach((content, index) => {
            if (/\bTODO\b/.test(content)) todos.push({ file, line: index + 1 });
          });
        }
        return { todos, warnings };
      },
    }),
  ],
});
`;
}

/** Writes a small working plugin into `root`. It is not locked yet. */
export function createPlugin(root: string, name: string): { folder: string; probe: string } {
  const folder = join(root, name);
  const probe = name.replaceAll('-', '_');
  if (!PLUGIN_NAME.test(name)) {
    throw new CodegenieError(
      'BAD_USAGE',
      `"${name}" cannot name a plugin`,
      'use up to 64 lower-case letters, digits, "-" and "_", starting with a letter',
    );
  }
  if (builtInProbes.some((builtIn) => builtIn.name === probe)) {
    throw new CodegenieError('BAD_USAGE', `"${probe}" is a built-in probe`, 'choose another name');
  }
  if (kindOf(folder) !== 'missing')
    throw new CodegenieError(
      'BAD_USAGE',
      `${folder} already exists`,
      'choose another name, or edit that plugin',
    );
  const files = {
    'api.mjs': apiFor(probe),
    '.gitattributes': GIT_ATTRIBUTES,
    [MANIFEST_FILE]: manifestFor(name),
  };
  for (const [file, text] of Object.entries(files)) writeShared(join(folder, file), text);
  return { folder, probe };
}
