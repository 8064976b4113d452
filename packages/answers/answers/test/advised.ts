import { importAdvisories } from '@codegenie/advisories/import';
import { makeFolder, osvFiles } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

export async function storeWith(...records) {
  const folder = makeFolder();
  await importAdvisories([makeFolder(osvFiles(...records))], folder);
  return folder;
}

/** `repository` is a folder, or its files. */
export async function asking(repository, records, name = 'vulns') {
  const root = typeof repository === 'string' ? repository : makeFolder(repository);
  const advisories = records.length > 0 ? await storeWith(...records) : makeFolder();
  const opened = openRepository(root, { out: makeFolder(), home: makeFolder(), advisories });
  return async (input = {}) => {
    const answer = await ANSWERS[name].ask(opened, input);
    const described = await ANSWERS[name].describe(answer, input);
    return { ...answer, text: typeof described === 'string' ? described : textOf(described) };
  };
}

export async function vulnsOf(repository, records, input = {}) {
  return (await asking(repository, records))(input);
}

/** A package is `name@version`, with more fields of its lock entry. `direct` and `dev` declare it. */
export function npmProject(packages, { folder = '', manifest = {} } = {}) {
  const root = { name: 'app', dependencies: {}, devDependencies: {}, ...manifest };
  const entries = Object.entries(packages).map(([label, { direct, under = '', ...entry }]) => {
    const [, name, version] = /^(.+)@(.+)$/.exec(label);
    if (direct) root[entry.dev ? 'devDependencies' : 'dependencies'][name] = `^${version}`;
    return [`${under}node_modules/${name}`, { version, ...entry }];
  });
  const lock = { lockfileVersion: 3, packages: { '': root, ...Object.fromEntries(entries) } };
  return {
    [`${folder}package.json`]: JSON.stringify(root, null, 2),
    [`${folder}package-lock.json`]: JSON.stringify(lock, null, 2),
  };
}

export const LEAF = npmProject({ 'leaf@1.0.0': { direct: true } });

export const namesIn = (findings) => findings.map((one) => one.package.name);
