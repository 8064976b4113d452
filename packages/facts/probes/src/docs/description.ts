// The sentence of a README that says what its project is. It is seldom the first: logos, badges,
// news and links come before it.
import { plainText } from './plain-text';

const MOST_PARAGRAPHS = 8;
const LEAST_WORDS = 3;
const LONGEST_DESCRIPTION = 240;

const HEADING = /^#{1,6}\s.*|^=+ .*|^.+\n[=~^*-]{3,}[ \t]*$|<h([1-6])\b[^]{0,500}?<\/h\1>/gim;
/** Lists, tables, code, alerts, link targets, and the directives of reStructuredText and AsciiDoc. */
const NOT_PROSE =
  /^(?:[*+-] |\d+\. |\||(?: {4}|\t)\s*[^\s<]|> ?\[!|\[[^\]]*\]:|\.\. |:[\w-]+:|image:|import )/;
const LINK =
  /\[!\[[^\]]*\][^\]]*\](?:\([^)]*\)|\[[^\]]*\])?|\[[^\]]*\][([][^)\]]*[)\]]|<a\b[^]*?<\/a>/g;
const DEFINITION =
  /^(?:(?:An?|The) (?!.*\b(?:is|are|can|will)\b)|This (?:\w+ (?:contains|implements|provides)|is the (?:\w+ )?repo(?:sitory)? (?:of|for)) |(?!(?:This|It|There|Here|If|The|For|Every|Each)\b)(?:\S+ ){1,9}?(?:is (?:an?|the)|provides|helps|lets) )/;
const ASIDE =
  /^(?:See|Learn|Read|Visit|Please|Note|Warning|Install|Run|Check|Join|For|To|If|We|You|Copyright)\b|:$|\bis in (?:alpha|beta)\b/i;

function isProse(paragraph: string): boolean {
  const unlinked = plainText(paragraph.replace(LINK, ''));
  return !NOT_PROSE.test(paragraph) && (unlinked.match(/\p{L}{2,}/gu) ?? []).length >= LEAST_WORDS;
}

function firstSentenceOf(paragraph: string): string {
  const text = plainText(paragraph.replace(/^> ?/gm, '')).replace(/\[([^\]]*)\]/g, '$1');
  const sentence = /^.{15,}?(?<!\b(?:e\.g|i\.e|vs))[.!](?= \P{Ll}|$)/u.exec(text)?.[0] ?? text;
  return sentence.length > LONGEST_DESCRIPTION
    ? `${sentence.slice(0, LONGEST_DESCRIPTION).replace(/ \S*$|[\ud800-\udbff]$/, '')}…`
    : sentence;
}

function sentencesIn(section: string): string[] {
  return section
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/^\n+/, '').slice(0, 2000))
    .filter(isProse)
    .slice(0, MOST_PARAGRAPHS)
    .map(firstSentenceOf);
}

/** The first that reads as a definition, or else the first that stands before any section. */
export function descriptionIn(body: string): string | undefined {
  const sections = body.replace(HEADING, '\0').split('\0', 4);
  let opening: string | undefined;
  for (const [index, section] of sections.entries()) {
    const sentences = sentencesIn(section).filter((sentence) => !ASIDE.test(sentence));
    const definition = sentences.find((sentence) => DEFINITION.test(sentence));
    // Further down, a sentence that merely opens with "A" or "The" is about anything.
    if (definition !== undefined && (index < 2 || !/^(?:An?|The) /.test(definition)))
      return opening !== undefined && index > 2 ? opening : definition;
    if (index < 2) opening ??= sentences[0];
  }
  return opening;
}
