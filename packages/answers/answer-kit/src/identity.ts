// What a project is called and what it is for. Never the name of its folder, which differs between clones.
import { posix } from 'node:path';
import { factsOf, type Knowledge } from './knowledge';

/** Both are the repository's own text. */
export interface Identity {
  readonly name: string | undefined;
  readonly purpose: string | undefined;
}

/** What the root of a workspace is called when its real name belongs to one of its members. */
const PLACEHOLDER = /(?:^|[-_/:.])(?:root|parent|monorepo|workspace|aggregator)$|-build$/i;
const SECTION_TITLE =
  /^(?:features|overview|introduction|about|description|readme|(?:table of )?contents|getting started|quick ?start|install(?:ation|ing)?|usage|documentation|license)$/i;
/** What `uv init` and the like leave behind. */
const UNWRITTEN = /^(?:add your description here|todo\b.*|description)\.?$/i;
const SUBJECT =
  /^(?!(?:This|It|An?|The) )((?:\S+ ){0,3}?\S+) (?:is (?:an?|the)|provides|helps|lets) /;

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** CMake's projects are named in capitals by custom, whatever their real spelling. */
function isShouted(name: string, spelled: string | undefined): boolean {
  return name === name.toUpperCase() && lettersOf(name) === lettersOf(spelled ?? '');
}

function readmeOf(knowledge: Knowledge, folder: string): Identity {
  const folders = folder === '.' ? ['.', '.github'] : [folder];
  const readmes = factsOf(knowledge, 'docs').documents.filter(({ kind }) => kind === 'readme');
  const [readme] = folders.flatMap((one) =>
    readmes.filter(({ file }) => posix.dirname(file) === one),
  );
  const title = readme?.title ?? undefined;
  const purpose = readme?.description;
  const isNamed = title !== undefined && !SECTION_TITLE.test(title);
  return { name: isNamed ? title : SUBJECT.exec(purpose ?? '')?.[1], purpose };
}

/** From the manifest in `folder`, and from the README where that says nothing or is only a workspace's. */
export function identityOf(knowledge: Knowledge, folder: string = '.'): Identity {
  const projects = factsOf(knowledge, 'build_system').projects.filter(
    ({ path }) => path === folder,
  );
  const readme = readmeOf(knowledge, folder);
  const names = projects.flatMap(({ name }) => name ?? []);
  const real = names.find((name) => !PLACEHOLDER.test(name) && !isShouted(name, readme.name));
  const described = projects.find(({ description }) => description && !UNWRITTEN.test(description));
  return {
    name: real ?? readme.name ?? names[0],
    purpose: described?.description ?? readme.purpose,
  };
}
