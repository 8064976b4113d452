import { isWithin } from '@codegenie/answer-kit';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import type { Package } from './chains';

type Import = BuiltInFacts['code_map']['imports'][number];

const SOURCES: Readonly<Partial<Record<Package['ecosystem'], RegExp>>> = {
  npm: /\.[cm]?[jt]sx?$/,
  pypi: /\.pyi?$/,
  golang: /\.go$/,
  cargo: /\.rs$/,
  maven: /\.java$/,
};

/** Well-known distributions whose module has another name. */
const PYTHON_MODULES = new Map(
  Object.entries({
    pyyaml: 'yaml',
    pillow: 'pil',
    beautifulsoup4: 'bs4',
    'scikit-learn': 'sklearn',
    pyjwt: 'jwt',
    grpcio: 'grpc',
    protobuf: 'google.protobuf',
    attrs: 'attr',
    'opencv-python': 'cv2',
    djangorestframework: 'rest_framework',
    'psycopg2-binary': 'psycopg2',
  }),
);

export function canonicalPython(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

function isPythonModuleOf(name: string, specifier: string): boolean {
  const parts = specifier.split('.').map(canonicalPython);
  const prefixes = parts.map((_, index) => parts.slice(0, index + 1).join('-'));
  return [name, name.replace(/^python-/, ''), PYTHON_MODULES.get(name) ?? name].some((module) =>
    prefixes.includes(canonicalPython(module)),
  );
}

/** Whether an import is of this package. For Python and Java that goes by convention, since no manifest says. */
export function isImportOf(
  { ecosystem, name, declared_by: declarations }: Package,
  row: Import,
): boolean {
  if (row.package === null || !SOURCES[ecosystem]?.test(row.file)) return false;
  const specifier = row.specifier ?? row.package;
  if (ecosystem === 'pypi') return isPythonModuleOf(name, specifier);
  if (ecosystem === 'maven') return specifier.startsWith(`${name.split(':', 1).join('')}.`);
  const names = [
    name,
    ...declarations.flatMap(({ alias, project }) =>
      alias !== null && isWithin(project, row.file) ? alias : [],
    ),
  ];
  if (ecosystem === 'cargo')
    return names.some((one) => one.replaceAll('-', '_') === row.package?.replaceAll('-', '_'));
  return names.some(
    (one) => one === row.package || (ecosystem === 'golang' && isWithin(one, specifier)),
  );
}
