import { defineProbe } from '@codegenie/probe-contract';
import { ASSEMBLIES, AUTO_IMPORTERS, JARS, UNREAD_FORMATS } from './unread-formats';
import { UNREAD_LANGUAGES } from './unread-languages';
import { UNREAD_TEST_FILES } from './unread-tests';

const EXTENSIONS = UNREAD_LANGUAGES.flatMap(({ extensions }) => extensions);

// It takes source files by name alone and uses no probe that reads them, so editing one costs no run.
export const gaps = defineProbe({
  name: 'gaps',
  uses: ['build_system', 'ci', 'containers', 'dependencies', 'deployment'],
  declaredInputs: [
    ...UNREAD_FORMATS.flatMap(({ files }) => files),
    ...Object.values(AUTO_IMPORTERS).map((glob) => `names:${glob}`),
    `names:${JARS}`,
    `names:${ASSEMBLIES}`,
    ...UNREAD_TEST_FILES.map(({ glob }) => `names:${glob}`),
    `names:**/*.{${EXTENSIONS.join(',')}}`,
    'listing:report',
  ],
  load: () => import('./run'),
});
