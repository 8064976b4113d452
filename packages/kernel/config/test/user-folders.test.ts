import { absolutePath, userFolders } from '../src';

test('follows XDG, but not a relative path', () => {
  expect(userFolders({ HOME: '/h', XDG_CONFIG_HOME: '/c', XDG_CACHE_HOME: 'here' })).toEqual({
    home: '/h',
    config: '/c/codegenie',
    cache: '/h/.cache/codegenie',
    data: '/h/.local/share/codegenie',
  });
  expect(() => userFolders({})).toThrow('HOME is not set');
});

test("only a leading ~ is the user's home", () => {
  expect(['~', '~/a', '~b', 'a/~'].map((path) => absolutePath(path, '/from', '/$&'))).toEqual([
    '/$&',
    '/$&/a',
    '/from/~b',
    '/from/a/~',
  ]);
});
