import { mapped } from './mapped';

test.each([
  ['a.py', 'x = 1\ny = "open\n"', 'BAD_SYNTAX', 2],
  ['a.py', 'x = f"open\n"', 'BAD_SYNTAX', 1],
  ['a.py', 'f"{'.repeat(50_000), 'BAD_SYNTAX', 1],
  ['a.go', 'package a\n/* open', 'BAD_SYNTAX', 2],
  ['a.go', 'package a\n}', 'BAD_SYNTAX', 2],
  ['A.java', '\nclass A {\n  int a;\n', 'BAD_SYNTAX', 2],
  ['a.rs', 'fn f() {} /* /* */', 'BAD_SYNTAX', 1],
  ['a.rs', 'mod a {'.repeat(50_000), 'TOO_DEEP', 1],
])('broken file %# costs one warning', async (file, text, code, line) => {
  const { warnings, importsOf } = await mapped({ [file]: text, 'good.py': 'import os' });
  expect(warnings).toMatchObject([{ code, file, line }]);
  expect(importsOf('good.py')).toEqual(['os > (os)']);
});
