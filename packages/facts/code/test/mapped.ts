import { inMemory } from '@codegenie/lockfiles';
import { forgetfulSteps } from '@codegenie/probe-contract';
import { mapCode } from '../src';

const GROUPS = {
  py: 'python',
  pyi: 'python',
  go: 'go',
  java: 'java',
  kt: 'kotlin',
  vue: 'vue',
  svelte: 'svelte',
  astro: 'astro',
  rs: 'rust',
};

const identify = (name: string) => ({
  dialect: '',
  of: (bytes: Uint8Array) => ({
    group: GROUPS[name.split('.').at(-1)] ?? (/tsx?$/.test(name) ? 'typescript' : 'javascript'),
    generated: false,
    lines: () => Buffer.from(bytes).toString().split('\n').length,
  }),
});

function roleOf(path: string) {
  if (/(^|\/)fixtures\//.test(path)) return 'fixture';
  if (/(^|\/)vendor\//.test(path)) return 'vendored';
  return /(^|\/)examples\//.test(path) ? 'example' : 'main';
}

/** Maps a tree. An import reads `specifier > target`, with a package in brackets and `?` for neither. */
export async function mapped(tree: Record<string, string>) {
  const { facts, summary, warnings } = await mapCode(
    forgetfulSteps({ ...inMemory(tree), roleOf }),
    {
      identify,
      isGenerated: () => undefined,
      rules: null,
      signal: new AbortController().signal,
    },
  );
  const { files, imports } = facts;
  return {
    files,
    imports,
    summary,
    warnings,
    importsOf: (path: string) =>
      imports
        .filter(({ file }) => file === path)
        .map((row) => {
          const found = row.target ?? (row.package === null ? '?' : `(${row.package})`);
          return `${row.kind === 'static' ? '' : `${row.kind} `}${row.specifier} > ${found}`;
        }),
    exportsOf: (path: string) =>
      files.find(({ file }) => file === path)?.exports.map(({ kind, name }) => `${kind} ${name}`),
  };
}
