import { named } from '../paths';
import type { Recipe } from '../recipe';

const UV = { uv: 'install it from https://docs.astral.sh/uv' };

export const PYTHON: readonly Recipe[] = [
  {
    name: 'uv',
    ecosystem: 'pypi',
    programs: UV,
    handles: named('uv.lock'),
    open: async (...args) => (await import('./uv-lock')).openUv(...args),
  },
  {
    name: 'Poetry',
    ecosystem: 'pypi',
    programs: { poetry: 'install it with "pipx install poetry"' },
    handles: named('poetry.lock'),
    open: async (...args) => (await import('./poetry')).openPoetry(...args),
  },
  {
    name: 'requirements files',
    ecosystem: 'pypi',
    programs: UV,
    handles: (file) =>
      /\.(?:txt|in)$/.test(file) || named('pyproject.toml', 'setup.cfg', 'setup.py')(file),
    open: async (...args) => (await import('./requirements/manager')).openRequirements(...args),
  },
];
