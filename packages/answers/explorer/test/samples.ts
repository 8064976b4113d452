import { encodeUse } from '../src/data/uses';

const project = (id, uses = [], rest = {}) => ({
  id,
  name: id,
  role: 'main',
  builds: [
    {
      tool: 'npm',
      name: id,
      version: '1.0.0',
      commands: [['build', `build ${id}`]],
      scripts: [['lint', 'eslint']],
      file: `${id}/package.json`,
    },
  ],
  languages: [['typescript', 3]],
  runtimes: [{ name: 'node', version: '20', file: '.nvmrc', line: 1 }],
  frameworks: ['vite'],
  owners: ['@web'],
  uses: uses.map((one) => ({ id: one.replace('dev:', ''), isDev: one.startsWith('dev:') })),
  ...rest,
});

const copy = (name, version, rest = {}) => ({
  ...{ ecosystem: 'npm', name, version, scope: 'runtime', role: 'main', direct: false },
  ...{ file: 'package-lock.json', line: 7, needs: [], declared: [], importers: [] },
  ...rest,
});

const flaw = (id, name, version, occurrences, rest = {}) => ({
  ...{ id, aliases: [`ALIAS-${id}`], summary: `About ${id}`, url: 'https://a.test/1' },
  ...{ severity: 'high', kind: 'vulnerability', isExploited: false, ecosystem: 'npm' },
  ...{ name, version, fix: '9.0.0', occurrences },
  ...rest,
});

const LOCK = { file: 'package-lock.json', line: 7 };
const DOUBT = {
  message: 'the jobs of Travis',
  remedy: 'read it',
  places: [{ file: '.travis.yml' }],
};

export const NO_VULNERABILITIES = { flaws: [], checked: [], doubts: [], warnings: [] };

export function reportData(changes = {}) {
  const declared = [{ project: 'web', range: '^1.0.0', file: 'web/package.json', line: 4 }];
  return {
    page: 'report',
    name: 'shop',
    purpose: 'Sells tea',
    commit: 'a'.repeat(40),
    languages: [...'abcdefghijklmn', 'typescript'].map((name) => ({
      name,
      files: 1,
      bytes: 1,
      lines: 1,
    })),
    projects: [
      project('web', ['cart', 'dev:tools']),
      project('cart', ['money']),
      project('money', ['dev:cart'], { languages: [['go', 1]] }),
      project('tools'),
      project('demo', ['web'], { role: 'example' }),
    ],
    copies: [
      copy('@types/leaf', '1.0.0', { scope: 'dev' }),
      copy('leaf-extra', '1.0.0', { direct: true, needs: [2], declared }),
      copy('leaf', '1.0.0', { license: 'ISC', importers: [[0, 3]] }),
      copy('leaf', '2.0.0'),
      copy('loose', null, { declared }),
      ...Array.from({ length: 300 }, (_, n) => copy(`part-${n}`, '1.0.0')),
    ],
    sources: ['web/index.ts'],
    ecosystems: { npm: { scheme: 'npm' } },
    locks: [{ file: 'package-lock.json', format: 'npm', packages: 305, isInSync: false }],
    runtimes: [{ name: 'node', version: '20', file: '.nvmrc', line: 1 }],
    conflicts: [
      { project: 'web', pins: [{ name: 'node', version: '18', file: 'Dockerfile', line: 1 }] },
    ],
    pipelines: [
      {
        ...{ name: 'CI', provider: 'github actions', triggers: ['push'], file: 'ci.yml' },
        jobs: [{ name: 'test', line: 3, commands: [...'abcdef'], uses: ['a/b@v1'] }],
      },
    ],
    deployed: [
      {
        kind: 'Dockerfile',
        name: null,
        images: ['node:18'],
        ports: ['80'],
        details: [],
        project: 'web',
        file: 'web/Dockerfile',
      },
      {
        kind: 'Service',
        name: 'web',
        images: [],
        ports: ['443'],
        details: [],
        project: 'web',
        isByName: true,
        file: 'k8s.yaml',
      },
    ],
    owners: [{ name: '@web', files: 12 }],
    rules: [{ pattern: '*', owners: ['@web'], file: 'CODEOWNERS', line: 1 }],
    vulnerabilities: {
      flaws: [
        flaw('X-1', 'leaf', '1.0.0', [
          { ...LOCK, reach: 'imported', evidence: { file: 'web/index.ts', line: 3 } },
        ]),
        flaw('X-2', 'loose', '^1.0.0', [{ ...LOCK, reach: 'dev', state: 'possible' }], {
          fix: null,
        }),
        flaw('MAL-1', 'stdlib', '1.0.0', [{ ...LOCK, reach: 'dev' }], {
          ecosystem: 'golang',
          kind: 'malware',
        }),
      ],
      checked: ['npm'],
      doubts: [DOUBT],
      warnings: ['the advisories are old'],
    },
    doubts: [DOUBT],
    warnings: [{ message: 'cannot be read', file: 'bad.json' }],
    ...changes,
  };
}

export function fleetData(changes = {}) {
  const version = (text, uses, rest = {}) => ({
    text,
    repositories: new Set(uses.map(([repository]) => repository)).size,
    uses: uses
      .map(([repository, ...traits]) => encodeUse({ repository, file: 0, line: 5, traits }))
      .join(''),
    ...rest,
  });
  const item = (kind, name, versions, rest = {}) => ({
    ...{ kind, name, versions, repositories: 2 },
    ...(kind === 'package' ? { ecosystem: 'npm', scheme: 'npm' } : { scheme: 'runtime' }),
    ...rest,
  });
  const member = (name) => ({
    name,
    commit: 'b'.repeat(40),
    gatheredAt: '2026-01-02T03:04:05Z',
    languages: [['go', 9]],
  });
  return {
    page: 'fleet',
    repositories: [member('acme/api'), member('acme/web')],
    files: ['package.json'],
    items: [
      item('package', 'leaf-extra', [version('1.0.0', [[0], [1]])]),
      item('package', 'leaf', [version('1.0.0', [[0, 'direct']]), version('2.0.0', [[1, 'dev']])], {
        isDirect: true,
      }),
      item('runtime', 'node', [
        version('20', [[0, 'CI']], { release: '20' }),
        version('20.6.0', [[0], [1]], { release: '20' }),
        version('lts/*', [[1, 'example']]),
      ]),
      item('image', 'node', [version(null, [[0]])]),
    ],
    problems: [],
    doubts: [],
    vulnerabilities: {
      ...NO_VULNERABILITIES,
      flaws: [
        flaw('X-1', 'leaf', '1.0.0', [{ ...LOCK, repository: 'acme/api', reach: 'imported' }]),
      ],
      checked: ['npm'],
    },
    ...changes,
  };
}
