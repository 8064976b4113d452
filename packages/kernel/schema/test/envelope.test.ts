import Ajv2020 from 'ajv/dist/2020';
import { envelopeSchema, SCHEMA_VERSION, validateEnvelope } from '../src';

const probe = { confidence: 'high', warnings: [], errors: [] };
const good = {
  schema_version: SCHEMA_VERSION,
  generated_at: '2026-01-02T03:04:05Z',
  repo: { root: '.', git_commit: null },
  probes: { ci: { ...probe, jobs: 1 } },
};
const compile = (schema: object) => new Ajv2020({ allowUnionTypes: true }).compile(schema);
const published = compile(envelopeSchema());

test.each([null, 'a'.repeat(40), 'a'.repeat(64)])('accepts the commit %s', (commit) => {
  const value = { ...good, repo: { root: '.', git_commit: commit } };
  expect([validateEnvelope(value), published(value)]).toEqual([{ ok: true, value }, true]);
});

test.each([
  ['/schema_version', { schema_version: '9' }],
  ['/generated_at', { generated_at: '2026-01-02T03:04:05.000Z' }],
  ['/probes', { probes: undefined }],
  ['/a~1b~0', { 'a/b~': 1 }],
  ['/repo/root', { repo: { root: '/abs', git_commit: null } }],
  ['/repo/git_commit', { repo: { root: '.', git_commit: 'a'.repeat(41) } }],
  ['/repo/branch', { repo: { ...good.repo, branch: 'main' } }],
  ['/probes/a~1b/confidence', { probes: { 'a/b': { ...probe, confidence: 'sure' } } }],
  ['/probes/ci/errors', { probes: { ci: { confidence: 'low', warnings: [] } } }],
  ['/probes/ci/errors_omitted', { probes: { ci: { ...probe, errors_omitted: 0 } } }],
  [
    '/probes/ci/warnings/0/line',
    { probes: { ci: { ...probe, warnings: [{ code: 'W', message: '', line: 0 }] } } },
  ],
])('points at %s, and the published schema refuses it too', (pointer, change) => {
  const value = { ...good, ...change };
  expect(validateEnvelope(value)).toEqual({
    ok: false,
    problem: { pointer, message: expect.any(String) },
  });
  expect(published(value)).toBe(false);
});

test('points at the root of what is no object', () => {
  expect(validateEnvelope(null)).toMatchObject({ problem: { pointer: '' } });
});

test.each([
  [true, { ci: { ...probe, jobs: 1 } }],
  [true, { ci: probe }],
  [true, { plugin: { ...probe, anything: 1 } }],
  [false, { ci: { ...probe, jobs: 'one' } }],
  [false, { ci: { ...probe, anything: 1 } }],
])("a probe's own schema closes its slice alone: %s for %j", (isValid, probes) => {
  const validate = compile(envelopeSchema({ ci: { properties: { jobs: { type: 'integer' } } } }));
  expect(validate({ ...good, probes })).toBe(isValid);
});
