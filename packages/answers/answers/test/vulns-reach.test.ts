import { osvRecord } from '@codegenie/testing';
import { npmProject, vulnsOf } from './advised';

const naming = (specific) => ({ ecosystem_specific: specific });

async function reachesIn(files, records) {
  const { findings } = await vulnsOf(files, records);
  return findings.map(({ id, reach, evidence }) =>
    [id, reach, evidence && `${evidence.file}:${evidence.line}`].filter(Boolean).join(' '),
  );
}

test('in npm, each reach comes in its order and none hides a finding', async () => {
  const direct = { direct: true };
  const dev = { direct: true, dev: true };
  const packages = {
    'called@1.0.0': direct,
    'imported@1.0.0': { direct: true, dependencies: { indirect: '1' } },
    'indirect@1.0.0': {},
    'bundled@1.0.0': dev,
    'typed@1.0.0': direct,
    'tested@1.0.0': direct,
    'tool@1.0.0': dev,
  };
  const files = {
    ...npmProject(packages),
    'src/a.ts': [
      "import { merge as join } from 'called';",
      "import imported from 'imported';",
      "import 'bundled';",
      "import type { T } from 'typed';",
      'const merge = () => imported.other();',
      'export const a = (t: T) => join(merge(), t);',
    ].join('\n'),
    'src/a.test.ts': "import imported from 'imported';\nimport 'tested';\nimported.merge();",
    'tool.config.js': "require('tool');",
  };
  const records = Object.keys(packages).map((label) => {
    const [name] = label.split('@');
    return osvRecord(`X-${name}`, name, {
      rating: 'HIGH',
      entry: naming({ affected_functions: [`(${name}).merge`] }),
    });
  });
  expect(await reachesIn(files, records)).toEqual([
    'X-called called src/a.ts:6',
    'X-bundled imported src/a.ts:3',
    'X-imported imported src/a.ts:2',
    'X-indirect indirect src/a.ts:2',
    'X-tested unknown',
    'X-typed unknown',
    'X-tool dev',
  ]);
});

test('only the copy that a project gets is imported by it', async () => {
  const files = {
    ...npmProject({
      'leaf@2.0.0': { direct: true },
      'tool@1.0.0': { direct: true, dev: true, dependencies: { leaf: '1' } },
      'leaf@1.0.0': { dev: true, under: 'node_modules/tool/' },
    }),
    'index.js': "require('leaf');",
  };
  expect(await reachesIn(files, [osvRecord('X-1', 'leaf', { fixed: '2.0.0' })])).toEqual([
    'X-1 dev',
  ]);
});

test('in Go, functions and methods are called in the module that has the version', async () => {
  const go = (id, name, path, ...symbols) =>
    osvRecord(id, name, { ecosystem: 'Go', entry: naming({ imports: [{ path, symbols }] }) });
  const files = {
    'a/go.mod': `module a.test/a\n\ntoolchain go1.21.0\n\nrequire (\n\tx.test/leaf v1.0.0\n\tx.test/check v1.0.0\n\tx.test/deep v1.0.0 // indirect\n)\n`,
    'a/main.go': [
      'package main',
      'import ("net/http"; l "x.test/leaf/codec")',
      'func main() { l.Parse("") }',
      'func viaConstructor() { d := l.NewDecoder(); d.Decode() }',
      'func viaType(r *http.Request) { r.Cookie("a") }',
    ].join('\n'),
    'a/main_test.go': 'package main\nimport "x.test/check"\nfunc TestA() { check.Run() }',
    'b/go.mod': 'module a.test/b\n',
    'b/main.go':
      'package main\nimport ("archive/zip"; "net/http")\nfunc main() { http.Get(""); zip.Open() }',
  };
  const records = [
    go('GO-1', 'x.test/leaf', 'x.test/leaf/codec', 'Parse'),
    go('GO-2', 'x.test/leaf', 'x.test/leaf/codec', 'Decoder.Decode'),
    go('GO-3', 'x.test/leaf', 'x.test/leaf/codec', 'Encoder.Decode'),
    go('GO-4', 'stdlib', 'net/http', 'Request.Cookie'),
    go('GO-5', 'stdlib', 'net/http', 'Get'),
    go('GO-6', 'stdlib', 'archive/zip', 'Open'),
    go('GO-7', 'x.test/deep', 'x.test/deep', 'Run'),
    go('GO-8', 'x.test/check', 'x.test/check', 'Run'),
  ];
  expect((await reachesIn(files, records)).sort()).toEqual([
    'GO-1 called a/main.go:3',
    'GO-2 called a/main.go:4',
    'GO-3 imported a/main.go:2',
    'GO-4 called a/main.go:5',
    'GO-5 imported a/main.go:2',
    'GO-6 unknown',
    'GO-7 indirect',
    'GO-8 dev',
  ]);
});

test.each([
  ['use leaf::Parser;\nfn main() { Parser::new("a"); }', 'leaf::Parser::new'],
  ['\nfn main() { leaf::parse("a"); }', 'leaf::parse'],
  ['use leaf::Parser;\nfn main() { let p = Parser::new("a"); p.run(); }', 'leaf::Parser::run'],
])('in Rust, %j calls %s', async (source, name) => {
  const files = {
    'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n[dependencies]\nleaf = "1"\n',
    'Cargo.lock':
      '[[package]]\nname = "app"\nversion = "0.1.0"\ndependencies = ["leaf"]\n[[package]]\nname = "leaf"\nversion = "1.0.0"\nsource = "registry+https://github.com/rust-lang/crates.io-index"\n',
    'src/main.rs': source,
  };
  const entry = naming({ affects: { functions: [name] } });
  const record = osvRecord('R-1', 'leaf', { ecosystem: 'crates.io', entry });
  expect(await reachesIn(files, [record])).toEqual(['R-1 called src/main.rs:2']);
});

test('in Maven, an import of a group is evidence only for the artifact that it names', async () => {
  const dependency = (name) =>
    `<dependency><groupId>org.leaf</groupId><artifactId>${name}</artifactId><version>1.0</version></dependency>`;
  const files = {
    'pom.xml': `<project><artifactId>a</artifactId><dependencies>${dependency('leaf-web')}${dependency('leaf-mail')}</dependencies></project>`,
    'src/main/java/A.java': 'import org.leaf.web.Server;\nimport org.leaf.Util;\nclass A {}',
  };
  const records = ['web', 'mail'].map((name) =>
    osvRecord(`M-${name}`, `org.leaf:leaf-${name}`, { ecosystem: 'Maven' }),
  );
  expect(await reachesIn(files, records)).toEqual([
    'M-web imported src/main/java/A.java:1',
    'M-mail unknown',
  ]);
});

test('in Ruby, imports are read on demand', async () => {
  const files = {
    Gemfile: "source 'https://rubygems.org'\ngem 'leaf'\n",
    'Gemfile.lock':
      'GEM\n  remote: https://rubygems.org/\n  specs:\n    leaf (1.0.0)\n\nDEPENDENCIES\n  leaf\n',
    'lib/app.rb': "require 'leaf'\n",
  };
  const record = osvRecord('G-1', 'leaf', { ecosystem: 'RubyGems' });
  expect(await reachesIn(files, [record])).toEqual(['G-1 imported lib/app.rb:1']);
});

test.each([
  ['components/Cart.ts', 'imported components/Cart.ts:1'],
  ['resources/js/cart.js', 'imported resources/js/cart.js:1'],
  ['tasks/release.js', 'dev'],
])('a development dependency that %s imports is %s', async (file, reach) => {
  const files = {
    ...npmProject({ 'leaf@1.0.0': { direct: true, dev: true } }),
    [file]: "import 'leaf';",
  };
  expect(await reachesIn(files, [osvRecord('X', 'leaf')])).toEqual([`X ${reach}`]);
});

test('a development dependency ships with what the product imports, or as its framework', async () => {
  const dev = { direct: true, dev: true };
  const names = ['helper', 'served', 'scripted', 'electron'];
  const files = {
    ...npmProject(Object.fromEntries(names.map((name) => [`${name}@1.0.0`, dev]))),
    'pages/tasks/a.js': "import '../../shared/b.js';",
    'build/index.js': "import 'scripted';",
    'shared/b.js': "import 'helper';",
    'server.js': "import 'served';",
    'scripts/index.js': "import 'scripted';\nimport '../shared/b.js';",
  };
  const records = names.map((name) => osvRecord(`X-${name}`, name));
  expect(await reachesIn(files, records)).toEqual([
    'X-helper imported shared/b.js:1',
    'X-served imported server.js:1',
    'X-electron unknown',
    'X-scripted dev',
  ]);
});

test('a Go package that the program imports ships, whatever its folder is called', async () => {
  const files = {
    'go.mod': 'module a.test/a\ngo 1.22\nrequire (\n\tx.test/one v1.0.0\n\tx.test/two v1.0.0\n)\n',
    'main.go': 'package main\nimport _ "a.test/a/pkg/spec"',
    'pkg/spec/a.go': 'package spec\nimport _ "x.test/one"',
    'pkg/spec/a_test.go': 'package spec\nimport _ "x.test/two"',
  };
  const records = ['one', 'two'].map((name) =>
    osvRecord(`X-${name}`, `x.test/${name}`, { ecosystem: 'Go' }),
  );
  expect(await reachesIn(files, records)).toEqual(['X-one imported pkg/spec/a.go:2', 'X-two dev']);
});

test.each([
  ['app/demo/page.tsx', 'imported app/demo/page.tsx:1'],
  ['demo/app/page.tsx', 'dev'],
])('an import in %s is %s', async (file, reach) => {
  const files = {
    ...npmProject({ 'chart@1.0.0': { direct: true, dev: true } }),
    'app/page.tsx': 'export default 1;',
    [file]: "import 'chart';",
  };
  expect(await reachesIn(files, [osvRecord('X-1', 'chart')])).toEqual([`X-1 ${reach}`]);
});
