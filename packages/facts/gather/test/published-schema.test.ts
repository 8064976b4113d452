import { builtInProbes } from '@codegenie/probes';
import { envelopeSchema } from '@codegenie/schema';
import { readTree } from '@codegenie/testing';
import Ajv from 'ajv/dist/2020';
import fs from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { project } from './project';

const WORKSPACE = join(__dirname, '../../../..');
const FILE = 'docs/schemas/repo-context.schema.json';
const UPDATE = 'UPDATE_SCHEMA=1 npx jest published-schema';

const published = () => JSON.parse(fs.readFileSync(join(WORKSPACE, FILE), 'utf8'));

async function currentSchema() {
  const summaries: Record<string, { properties?: object }> = {};
  for (const probe of builtInProbes) {
    const { summarySchema } = await probe.load();
    if (!(summarySchema instanceof z.ZodType))
      throw new Error(`${probe.name} has no summarySchema`);
    summaries[probe.name] = z.toJSONSchema(summarySchema);
  }
  return envelopeSchema(summaries);
}

test(`${FILE} is current (to update it, run "${UPDATE}" in packages/gather)`, async () => {
  const schema = await currentSchema();
  if (process.env.UPDATE_SCHEMA)
    fs.writeFileSync(join(WORKSPACE, FILE), `${JSON.stringify(schema, null, 2)}\n`);
  expect(published()).toEqual(schema);
});

test.each(['empty_repo', 'js_only', 'polyglot'])(
  'the artifact of %s fits it, and no more',
  async (name) => {
    const { artifactPath } = await project(readTree(join(WORKSPACE, 'fixtures', name))).run();
    const envelope = parse(fs.readFileSync(artifactPath, 'utf8'));
    const validate = new Ajv({ allowUnionTypes: true }).compile(published());
    validate(envelope);
    expect(validate.errors).toBeNull();
    for (const [probe, slice] of Object.entries<object>(envelope.probes))
      expect(validate({ ...envelope, probes: { [probe]: { ...slice, extra: 1 } } })).toBe(false);
  },
);
