import { ok } from '@codegenie/errors';
import { fileIn } from '../folders';
import { textFormat } from '../format';
import type { Declared, Project } from '../model';
import type { Repository } from '../repository';
import { LOCKS } from './files';

// The lines whose version ends in `/go.mod` are of that file alone.
const MODULE_SUM = /^[ \t]*(\S+)[ \t]+([^\s/]+)[ \t]+h1:([\w+/]{43})=/gm;

const goSum = textFormat<[module: string, digest: string][]>('go-sum', LOCKS['go-sum'], (text) =>
  ok(
    Array.from(text.matchAll(MODULE_SUM), ([, module = '', version = '', sum = '']) => [
      `${module}@${version}`,
      `h1:${Buffer.from(sum, 'base64').toString('hex')}`,
    ]),
  ),
);

export async function findDigests(
  repository: Repository,
  projects: readonly Project[],
): Promise<Map<Declared, string[]>> {
  const digests = new Map<Declared, string[]>();
  for (const { path, dependencies } of projects) {
    const file = fileIn(path, 'go.sum');
    const sums = new Map(repository.has(file) ? await repository.read(goSum, file) : []);
    for (const declared of dependencies) {
      const digest = sums.get(`${declared.name}@${declared.version ?? ''}`);
      if (digest) digests.set(declared, [digest]);
    }
  }
  return digests;
}
