export const MANIFESTS = {
  pyproject: ['**/pyproject.toml'],
  pipfile: ['**/Pipfile'],
  'setup-cfg': ['**/setup.cfg'],
  'setup-py': ['**/setup.py'],
  requirements: ['**/*requirements*.{txt,in}', '**/requirements/*.{txt,in}'],
} as const;
export const LOCKS = {
  uv: ['**/uv.lock'],
  poetry: ['**/poetry.lock'],
  pdm: ['**/pdm.lock'],
  pipenv: ['**/Pipfile.lock'],
} as const;
export const PYLOCK = ['**/pylock.toml', '**/pylock.*.toml'] as const;
export const MARKERS: readonly string[] = ['**/manage.py', '**/pixi.toml'];
