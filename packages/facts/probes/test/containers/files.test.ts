import { containers } from '../../src/containers/probe';
import { runProbe } from '../run-probe';

const servicesOf = async (tree) => (await runProbe(containers, tree)).rawArtifacts.services;

test('content tells a Dockerfile from source code that is named like one', async () => {
  const { rawArtifacts, warnings } = await runProbe(containers, {
    'Dockerfile.go': '# syntax=a\nFROM golang\n',
    'dockerfile.dev': 'ARG A\nFROM a\n',
    'src/Dockerfile.rs': 'fn main() {}\n',
    'src/dockerfile.py': 'from os import path\n',
  });
  expect(rawArtifacts.dockerfiles).toMatchObject([
    { file: 'Dockerfile.go' },
    { file: 'dockerfile.dev' },
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  ['environment: ["A: value", "B value", C=value]', { env_names: ['A', 'B', 'C'] }],
  ['ports: [{ host_ip: 127.0.0.1, target: 80 }]', { ports: ['127.0.0.1::80'] }],
  ['ports: [{ host_ip: "::1", published: 81, target: 80 }]', { ports: ['[::1]:81:80'] }],
  ['image: !reset null', { image: null }],
  ['links: [db, "redis:cache"]', { depends_on: ['db', 'redis'] }],
])('a service with %s has %j', async (line, facts) => {
  expect(await servicesOf({ 'compose.yaml': `services:\n  a:\n    ${line}\n` })).toMatchObject([
    facts,
  ]);
});

test('a service inherits a build context from where it was written, and nothing that it replaces', async () => {
  const services = await servicesOf({
    'base/a.yml': 'services:\n  a: { image: a, build: ./app, ports: [1], environment: [A] }\n',
    'compose.yaml': [
      'services:',
      '  b:',
      '    extends: { file: base/a.yml, service: a }',
      '    image: !reset null',
      '    ports: !override [2]',
    ].join('\n'),
  });
  expect(services).toMatchObject([
    { image: null, build: 'base/app', ports: ['2'], env_names: ['A'] },
  ]);
});

test('included files give their services once, even in a cycle', async () => {
  const services = await servicesOf({
    'compose.yaml': 'include: [infra/db.yml, { path: [infra/queue.yml] }]\n',
    'infra/db.yml': 'include: [../compose.yaml, queue.yml]\nservices: { db: { image: a } }\n',
    'infra/queue.yml': 'services: { queue: { image: b } }\n',
  });
  expect(services).toMatchObject([{ name: 'db', file: 'infra/db.yml' }, { name: 'queue' }]);
});

test('content tells a Compose file of any name from other YAML with services', async () => {
  const services = 'services:\n  db:\n    image: postgres\n';
  const { rawArtifacts, warnings } = await runProbe(containers, {
    'deploy/stack.yml': `version: '3'\nx-shared: {}\n${services}`,
    '.woodpecker.yml': `${services}steps: {}\n`,
    'config/services.yaml': 'services:\n  mailer:\n    class: Mailer\n',
    'tabs.yml': services.replaceAll('  ', '\t'),
    'render.yaml': 'services:\n  - image: a\n',
    'templates/a.yaml': `{{ if .on }}\n${services}`,
  });
  expect(rawArtifacts.services).toMatchObject([{ name: 'db', file: 'deploy/stack.yml', line: 4 }]);
  expect(warnings).toMatchObject([{ file: 'tabs.yml' }]);
});
