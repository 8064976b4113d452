import { makeFolder } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const root = makeFolder({
  'package.json': '{ "dependencies": { "tea": "1" } }',
  'index.html': '<script type="module" src="/src/main.ts"></script>',
  'src/main.ts': [
    "import './imported';",
    "import './button';",
    "import '@/aliased.ts';",
    "import 'tea';",
    "import.meta.glob('./pages/*.ts');",
    "new Worker(new URL('./worker.ts', import.meta.url));",
  ].join('\n'),
  'src/imported.ts': '',
  'src/button.ts': '',
  'src/button.ios.ts': '',
  'src/aliased.ts': '',
  'src/tea.ts': '',
  'src/pages/home.ts': '',
  'src/worker.ts': '',
  'shop/settings.py': "MIDDLEWARE = ['shop.timing.Timing']",
  'shop/timing.py': 'class Timing: pass',
});
const repository = openRepository(root, { out: makeFolder(), home: makeFolder() });

test.each([
  ['src/main.ts', ['index.html']],
  ['src/button.ios.ts', ['src/main.ts']],
  ['src/aliased.ts', ['src/main.ts']],
  ['src/pages/home.ts', ['src/main.ts']],
  ['src/worker.ts', ['src/main.ts']],
  ['shop/timing.py', ['shop/settings.py']],
  ['src/imported.ts', []],
  ['src/tea.ts', []],
])('%s may be used without an import by %j', async (path, users) => {
  const answer = await ANSWERS.file.ask(repository, { path });
  expect(answer.possible_users).toEqual(users);
  const text = textOf(await ANSWERS.file.describe(answer, { path }));
  expect(text.includes('May be used by')).toBe(users.length > 0);
});
