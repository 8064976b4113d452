import { mapped } from './mapped';

test.each([
  '# import no\n',
  'x = "a \\" import no"\n',
  "x = r'\\'; import no'\n",
  'x = rb"""\nimport no\n\\"""\n"""\n',
  'x = f"{y["; import no"]}"\n',
  'x = f"{y:\'>{width}} {{ \\N{DASH} \\{z}"\n',
  'x = t"""{\ny # } """\n}\nimport no"""\n',
  'x = 1 if"a"else(\n2\n)\n',
  'def f():\n    yield from g\n    raise E \\\n  from e\n',
])('passes over %j', async (text) => {
  const { importsOf } = await mapped({ 'a.py': `${text}import yes\n` });
  expect(importsOf('a.py')).toEqual(['yes > (yes)']);
});

test.each([
  ['import a.b as c, d', ['a.b > (a)', 'd > (d)']],
  ['lazy import a\nlazy from b import c\nlazy = 1', ['a > (a)', 'b > (b)']],
  ['x = 1; from a \\\n import (b,\nc)', ['a > (a)']],
  ['try: import a\nexcept E: from b import *', ['a > (a)', 'b > (b)']],
  ['if t.TYPE_CHECKING:\n  import a\nelse:\n  import b', ['type a > (a)', 'b > (b)']],
  ['if not TYPE_CHECKING:\n  import a\nelse:\n  import b', ['a > (a)', 'type b > (b)']],
  ['if TYPE_CHECKING or x: import a', ['a > (a)']],
  ['f(g(h(__import__("a.b"))))', ['dynamic a.b > (a)']],
  ['pytest_plugins = ["m", "a.b"]', ['dynamic m > m.py', 'dynamic a.b > (a)']],
  ['pytest_plugins: str = "m"', ['dynamic m > m.py']],
  ['importlib.import_module("a" + b)', ['dynamic null > ?']],
  ['importlib.import_module(name=".b", package="a")', ['dynamic a.b > (a)']],
  ['importlib.import_module(".m", __package__)', ['dynamic .m > m.py']],
  ['importlib.import_module(".m", other)', ['dynamic null > ?']],
  [
    'from importlib import import_module\nimport_module("a")',
    ['importlib > (importlib)', 'dynamic a > (a)'],
  ],
  ['def import_module(a): loader.import_module("a")\nimport_module("b")', []],
])('reads the imports of %j', async (text, expected) => {
  expect((await mapped({ 'x.py': text, 'm.py': '' })).importsOf('x.py')).toEqual(expected);
});

test.each([
  ['async def f(): x = 1\nclass C:\n  y = 1\ndef _g(): ...', ['function f', 'class C']],
  ['a = b = 1\nc, (d, *e) = f\ng: int', 'a b c d e g'.split(' ').map((n) => `variable ${n}`)],
  ['a.b = 1\nc[d] = 1\ne == 1\nf *= 2\ng(h=1)', []],
  ['type T = int\ntry:\n  a = 1\nexcept E:\n  a = 2', ['type T', 'variable a']],
  ['if __name__ == "__main__":\n  args = 1', []],
  ['__all__ = []\na = 1', []],
  [
    '__all__: list[str] = ["_a"]\n__all__ += ("b",)\n__all__.extend(["c"])\ndef _a(): ...\nd = 1',
    ['re-export b', 're-export c', 'function _a'],
  ],
  ['__all__ = ["a"] + other.__all__\nb = 1', ['re-export a', 'variable b']],
])('reads the exports of %j', async (text, expected) => {
  expect((await mapped({ 'x.py': text })).exportsOf('x.py')).toEqual(expected);
});

test.each([
  ['a script’s neighbour', 'bin/run.py', 'random', ['bin/random.py'], 'bin/random.py'],
  ['a module loaded at start', 'bin/run.py', 'os', ['bin/os.py'], '(os)'],
  ['a far namesake of the library', 'bin/run.py', 'json', ['json.py'], '(json)'],
  ['a neighbour in a package', 'p/a.py', 'b', ['p/__init__.py', 'p/b.py'], '(b)'],
  ['the file’s own name', 'redis.py', 'redis', [], '(redis)'],
  ['beside the outermost package', 'x/p/a.py', 'q', ['x/p/__init__.py', 'x/q.py'], 'x/q.py'],
  ['a namespace package', 'x/ns/a.py', 'ns.b', ['x/ns/b.py'], 'x/ns/b.py'],
  ['the rest of a namespace', 'a.py', 'ns.other', ['ns/b.py'], '(ns)'],
  ['a missing submodule', 'a.py', 'p.gone', ['p/__init__.py'], '?'],
  ['a package before a module', 'a.py', 'p', ['p.py', 'p/__init__.py'], 'p/__init__.py'],
  ['a stub', 'a.py', 'fast', ['fast.pyi'], 'fast.pyi'],
  ['beside conftest.py', 't/u/a.py', 'h', ['t/conftest.py', 't/h.py'], 't/h.py'],
  ['a sibling’s namesake', 'a.py', 'one', ['one/setup.py', 'one/one.py'], 'one/one.py'],
  ['a sibling’s script', 'a.py', 'tool', ['one/setup.py', 'one/tool.py'], '(tool)'],
  ['two siblings', 'a.py', 'm', ['x/setup.py', 'x/src/m.py', 'y/setup.py', 'y/src/m.py'], '?'],
  [
    'the nearer sibling',
    'n/a.py',
    'm',
    ['n/x/setup.py', 'n/x/src/m.py', 'y/setup.py', 'y/src/m.py'],
    'n/x/src/m.py',
  ],
])('resolves %s', async (_, file, module, others, expected) => {
  const tree = Object.fromEntries(others.map((path) => [path, '']));
  const { importsOf } = await mapped({ ...tree, [file]: `import ${module}\n` });
  expect(importsOf(file)).toEqual([`${module} > ${expected}`]);
});

test('follows the roots that pyproject.toml states', async () => {
  const { importsOf } = await mapped({
    'pyproject.toml': '[tool.poetry]\npackages = [{ include = "p", from = "lib" }]\n',
    'lib/p/m.py': '',
    'tests/a.py': 'from p import m\nfrom ... import above\n',
  });
  expect(importsOf('tests/a.py')).toEqual(['p.m > lib/p/m.py', '... > ?']);
});

test.each([
  ['pytest.ini', '[pytest]\npythonpath = other server\n'],
  ['tox.ini', '[tox]\n[pytest]\npythonpath =\n  server\n'],
  ['setup.cfg', '[tool:pytest]\npythonpath = ./server\n'],
  ['pytest.toml', '[pytest]\npythonpath = ["server"]\n'],
])('takes import roots from %s', async (name, text) => {
  const { importsOf } = await mapped({
    [`a/${name}`]: text,
    'a/server/rates.py': '',
    'a/tests/test_rates.py': 'import rates',
  });
  expect(importsOf('a/tests/test_rates.py')).toEqual(['rates > a/server/rates.py']);
});
