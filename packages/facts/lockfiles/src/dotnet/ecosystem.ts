import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';
import { imports } from './imports';

export const dotnet: Ecosystem<'nuget'> = {
  id: 'nuget',
  aliases: [],
  runtimes: ['dotnet'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS, settings: ['**/*.props'] },
  versions: 'nuget',
  osv: 'NuGet',
  canonicalName: lowerCase,
  imports,
  importsOnDemand: true,
  unreadImports: 'Razor, F# and Visual Basic',
  frameworks: FRAMEWORKS,
  tests: {
    extensions: ['cs', 'fs', 'vb'],
    usual: ['**/*{Test,Tests}.cs'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
};
