import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';
import { kindNamedBy, kindOfPath } from '../testing/kind';
import { below } from '../testing/paths';
import type { Claim, Survey } from '../testing/survey';
import { tagsFor } from './build-tags';

const IGNORED_BY_GO = /(?:^|\/)(?:[._]|(?:testdata|vendor)\/)/;

export const source = textReader('go', (text) =>
  ok({
    isIgnored: /^\/\/go:build ignore *(?:$|&&)/m.test(text),
    // A file behind a tag is skipped unless the command names it.
    tags: tagsFor(/^\/\/go:build (.*)/m.exec(text)?.[1] ?? ''),
  }),
);

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('go').filter((path) => path.endsWith('_test.go'))) {
    const [project] = survey.projectsAbove(file, 'golang');
    const folder = project?.path ?? '.';
    if (IGNORED_BY_GO.test(below(folder, file))) continue;
    const found = await survey.read(file, source);
    if (!found || found.isIgnored) continue;
    const flag = found.tags.length === 0 ? '' : `-tags ${found.tags.join()} `;
    claims.push({
      file,
      project,
      framework: 'go',
      kind: found.tags.map(kindNamedBy).find(Boolean) ?? kindOfPath(folder, file),
      command: project ? `go test ${flag}./...` : null,
    });
  }
  return claims;
}
