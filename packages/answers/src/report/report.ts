import { bareHex, identityDigest } from '@codegenie/hashing';
import { mainOf } from '@codegenie/probes/facts';
import { factsOf, type Knowledge } from '../knowledge';
import { ciChapter, containersChapter, deploymentChapter } from './delivery';
import { countDistinct, dependenciesChapter } from './dependencies';
import { languagesChapter, totalOf } from './languages';
import { markup, type Markup } from './markup';
import { projectsChapter } from './projects';
import { SCRIPT } from './script';
import { STYLE } from './style';
import { ownersChapter, warningsChapter } from './upkeep';
import { numeral, type Chapter } from './widgets';

export interface ReportOptions {
  readonly commit: string | null;
  /** The version of codegenie that the page names as its maker. */
  readonly toolVersion: string;
}

/** The page may use its own script and style sheet, and nothing else from anywhere. */
function policy(): string {
  const hashOf = (source: Markup): string =>
    `'sha256-${Buffer.from(bareHex(identityDigest(source.toString())), 'hex').toString('base64')}'`;
  return `default-src 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}; base-uri 'none'; form-action 'none'`;
}

/** Never the folder's name, which differs from one clone to the next. */
function titleOf(knowledge: Knowledge): string {
  const { projects } = factsOf(knowledge, 'build_system');
  const { documents } = factsOf(knowledge, 'docs');
  return (
    projects.find(({ path, name }) => path === '.' && name !== null)?.name ||
    documents.find(({ kind, file }) => kind === 'readme' && !file.includes('/'))?.title ||
    'Repository report'
  );
}

function headlineFacts(knowledge: Knowledge): Markup[] {
  const { languages } = factsOf(knowledge, 'language_detection');
  const facts = {
    'Source files': totalOf(languages, 'files'),
    Lines: totalOf(languages, 'lines'),
    Projects: mainOf(factsOf(knowledge, 'build_system').projects).length,
    Packages: countDistinct(mainOf(factsOf(knowledge, 'dependencies').packages)),
    'CI jobs': mainOf(factsOf(knowledge, 'ci').pipelines).flatMap(({ jobs }) => jobs).length,
    Dockerfiles: mainOf(factsOf(knowledge, 'containers').dockerfiles).length,
  };
  return Object.entries(facts).map(
    ([name, count]) => markup`<div><dt>${name}</dt><dd>${numeral(count)}</dd></div>`,
  );
}

function chaptersOf(knowledge: Knowledge): Chapter[] {
  return [
    languagesChapter(factsOf(knowledge, 'language_detection')),
    projectsChapter(factsOf(knowledge, 'build_system')),
    dependenciesChapter(factsOf(knowledge, 'dependencies')),
    ciChapter(factsOf(knowledge, 'ci')),
    containersChapter(factsOf(knowledge, 'containers')),
    deploymentChapter(factsOf(knowledge, 'deployment')),
    ownersChapter(factsOf(knowledge, 'ownership')),
    warningsChapter(knowledge),
  ];
}

function sectionOf({ title, summary, body }: Chapter): Markup {
  return markup`<section id="${title.toLowerCase()}"><hgroup><h2>${title}</h2><p>${summary}</p></hgroup>
${body}</section>\n`;
}

/** One HTML page that needs no other file. */
export function report(knowledge: Knowledge, { commit, toolVersion }: ReportOptions): string {
  const [name, chapters] = [titleOf(knowledge), chaptersOf(knowledge)];
  const links = chapters.map(({ title }) => markup`<a href="#${title.toLowerCase()}">${title}</a>`);
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="generator" content="codegenie ${toolVersion}">
<meta http-equiv="Content-Security-Policy" content="${policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name} · codegenie</title><style>${STYLE}</style></head>
<body><header><h1>${name}</h1>
${commit !== null && markup`<p>The work tree at <code>${commit.slice(0, 12)}</code></p>`}
<nav aria-label="Sections">${links}</nav>
<dl class="card padded facts">${headlineFacts(knowledge)}</dl></header>
<main>${chapters.map(sectionOf)}</main>
<footer><p>Made by codegenie ${toolVersion} from the files alone. Counts of projects, packages and pipelines leave out examples, fixtures and vendored code.</p></footer>
<script>${SCRIPT}</script></body></html>
`.toString();
}
