import js from '@eslint/js';
import nx from '@nx/eslint-plugin/nx.js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './tools/lint/layers.mjs';
import { loadProjects } from './tools/lint/projects.mjs';
import { restrictionsFor } from './tools/lint/restrictions.mjs';

const NOT_SHIPPED = ['{packages/*,apps}/*/{test,scripts}/**', 'tools/**'];
const products = (await loadProjects()).filter(({ root }) => !root.startsWith('tools/'));

const unusedVariables = {
  '@typescript-eslint/no-unused-vars': [
    'error',
    { argsIgnorePattern: '^_', varsIgnorePattern: '^_', caughtErrorsIgnorePattern: '^_' },
  ],
};

export default defineConfig(
  globalIgnores([
    '**/{dist,coverage,fixtures,.typecheck,.nx,.codegenie}/',
    '.ci/',
    '**/*.gen.*',
    '**/*.bundled_*.mjs',
  ]),
  {
    extends: [js.configs.recommended, ts.configs.recommended],
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    plugins: { '@nx': nx },
    rules: { ...unusedVariables, ...layers() },
  },
  {
    files: ['**/*.{js,cjs}'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['{packages/*,apps,tools}/*/src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      ...unusedVariables,
      '@typescript-eslint/explicit-function-return-type': 'error',
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        {
          allowNumber: true,
          allowAny: false,
          allowBoolean: false,
          allowNullish: false,
          allowRegExp: false,
        },
      ],
      '@typescript-eslint/no-confusing-void-expression': 'off',
    },
  },
  { files: NOT_SHIPPED, rules: layers(['scope:tools']) },
  // It has a manifest and lockfile of its own, which Nx does not read.
  {
    files: ['packages/fleet/fleet-temporal/sdk/*.{js,mjs}'],
    rules: { '@nx/enforce-module-boundaries': 'off' },
  },

  // A folder that is not a project yet is held to every boundary.
  [{ root: '{packages/*,apps}/*', tags: [] }, ...products].flatMap((project) => [
    {
      files: [`${project.root}/**/*.{ts,mts,cts,js,mjs,cjs}`],
      ignores: NOT_SHIPPED,
      rules: restrictionsFor(project),
    },
    {
      files: [`${project.root}/bin/*.js`],
      rules: restrictionsFor({ ...project, launcher: project.tags.includes('type:app') }),
    },
  ]),
);
