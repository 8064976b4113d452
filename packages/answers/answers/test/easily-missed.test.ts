import { makeFolder } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const root = makeFolder({
  'package.json': '{ "name": "shop", "dependencies": { "money": "2.1.0" } }',
  'requirements.txt': 'money==1.0\nfonts==1.0\n',
  'lib/total.js': 'exports.total = function total() {};',
  'lib/report.py': 'def report(): pass',
  'lib/till.rb': 'class Till; end',
  'lib/tax.php': '<?php function tax() {}',
  'bin/shop': "#!/usr/bin/env node\nrequire('money');\nrequire('../lib/total').total();",
  'lib/daily': '#!/usr/bin/python3\r\nimport money\r\nfrom report import report\r\nreport()',
  'exe/till': '#!/usr/bin/env ruby\nTill.new',
  Rakefile: 'task(:open) { Till.new }',
  'shop.inc': '<?php tax();',
  'shop.module': '<?php tax();',
  'bin/deploy': '#!/bin/sh\ntotal; report; tax',
  'debian/shop.install': 'tax()',
  notes: "require('money'); total()",
});
const repository = openRepository(root, { out: makeFolder(), home: makeFolder() });

test.each([
  ['total', ['bin/shop']],
  ['report', ['lib/daily', 'lib/daily']],
  ['Till', ['Rakefile', 'exe/till']],
  ['tax', ['shop.inc', 'shop.module']],
])('%s is used by a file whose name does not tell its language', async (symbol, files) => {
  const { references } = await ANSWERS.refs.ask(repository, { symbol });
  expect(references).toMatchObject(files.map((file) => ({ file, certainty: 'exact' })));
});

test.each([
  ['money@2.1.0', 'bin/shop'],
  ['money@1.0', 'lib/daily'],
])("a script imports %s, of its own language's ecosystem", async (name, file) => {
  const { importers } = await ANSWERS.why.ask(repository, { package: name });
  expect(importers).toMatchObject([{ file, line: 2 }]);
});

test('a Python package with no importer is not called unused', async () => {
  const input = { package: 'fonts' };
  const answer = await ANSWERS.why.ask(repository, input);
  expect(textOf(await ANSWERS.why.describe(answer, input))).toContain('under another name');
});

test('impact does not say "none" of a file among tests that no known runner runs', async () => {
  const tree = { 'a.js': '', 'b.js': '', 'tests/check.js': "require('../a');" };
  const other = openRepository(makeFolder(tree), { out: makeFolder(), home: makeFolder() });
  const textFor = async (file: string) =>
    textOf(await ANSWERS.impact.describe(await ANSWERS.impact.ask(other, { files: [file] }), {}));
  expect(await textFor('a.js')).toContain('not known: the change reaches tests/check.js');
  expect(await textFor('b.js')).toContain('none found');
});

test.each([
  ['form.viewed', ['form.test.js']],
  ['form.js', ['form.test.js', 'job.test.js']],
])("a string '%s' names a file only if it could be one", async (text, tests) => {
  const folder = makeFolder({
    'package.json': '{"devDependencies":{"vitest":"1"}}',
    'form.js': 'export const form = 1;',
    'form.test.js': "import './form.js';",
    'job.js': `export const event = '${text}';`,
    'job.test.js': "import './job.js';",
  });
  const opened = openRepository(folder, { out: makeFolder(), home: makeFolder() });
  const answer = await ANSWERS.impact.ask(opened, { files: ['form.js'] });
  expect(answer.tests.flatMap(({ files }) => files).sort()).toEqual(tests);
});

test('a change reaches a script in a package that imports its neighbour by name', async () => {
  const scripts = makeFolder({
    'scripts/__init__.py': '',
    'scripts/release.py': '',
    'scripts/json.py': '',
    'scripts/check.py': 'import json\nfrom release import notes',
  });
  const reached = async (file: string) =>
    (await ANSWERS.impact.ask(openRepository(scripts), { files: [file] })).reached;
  expect(await reached('scripts/release.py')).toEqual(['scripts/check.py']);
  expect(await reached('scripts/json.py')).toEqual([]);
});

test.each([
  ['B.java', 'class B {\nB() {} }', 'B'],
  ['b.py', 'class B:\n  def __init__(self): ...', '__init__'],
])('a constructor in %s is named by its place and its name', async (file, text, name) => {
  const opened = openRepository(makeFolder({ [file]: text }));
  const { definition } = await ANSWERS.refs.ask(opened, { symbol: `${file}:2:${name}` });
  expect(definition).toMatchObject({ kind: 'constructor', line: 2 });
});
