import type { Language } from '../language';
import type { PythonOutline } from './outline';

export const python: Language<PythonOutline> = {
  id: 'python',
  names: ['python'],
  sources: ['**/*.{py,pyi}'],
  settings: [
    '**/{pyproject.toml,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini,setup.cfg}',
  ],
  ecosystem: 'pypi',
  isLoadedImplicitly: (path) => /(?:^|\/)(?:__init__|conftest)\.py$/.test(path),
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
