// The code in a Blade template is only text to PHP's grammar, so each name in it is a possible use.
import type { Handlers } from '../../syntax/walker';

/** Each match of `name` in a match of `code` is a use. */
interface Syntax {
  readonly code: RegExp;
  readonly name: RegExp;
}

const PHP_NAME = /(?<=->|::)\w+|(?<![$@\w])\w+(?=\(|::)|(?<=\w\\{1,2})[A-Z]\w*\b(?!\\)/g;
const WIRED =
  'model|target|click|dblclick|submit|change|input|blur|focus|key(?:down|up)|mouse[a-z]+|init|poll';

const SYNTAXES: readonly Syntax[] = [
  {
    code: /\{\{(?!--)[^}]*|\{!!.*|@php\b(?:[^@]|@(?!endphp))*|@\w+ ?\([^]{0,4000}?(?:\)[ \t\r]*$|(?=@\w+ ?\())/gm,
    name: PHP_NAME,
  },
  // A component's attribute.
  { code: /\s:[\w-]+=(?:"[^"]*|'[^']*)/g, name: PHP_NAME },
  // Livewire's action or property, without its arguments.
  {
    code: new RegExp(String.raw`\swire:(?:${WIRED})(?:\.[\w.-]*)?="[^"({]*|\$wire\.\w+`, 'g'),
    name: /(?<=[",] ?)[A-Za-z_]\w*|(?<=\.)\w+(?![^="]{0,100}=")/g,
  },
];

const COMPONENT = /(?:<x-(?!slot\b)|<livewire:|@livewire\(['"])([\w.:-]+)/g;

/** `forms.text-input` gives `TextInput`. */
function classNameOf(tag: string): string {
  const last = tag.split(/[.:]/).at(-1) ?? '';
  return last.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export const TEMPLATES: Handlers = {
  text(walker, { text, start }): undefined {
    for (const syntax of SYNTAXES)
      for (const { 0: code, index: from } of text.matchAll(syntax.code))
        for (const { 0: name, index } of code.matchAll(syntax.name)) {
          const use = code[index + name.length] === '(' ? 'call' : 'read';
          walker.loose(name, start + from + index, use);
        }
    for (const { 1: tag = '', index } of text.matchAll(COMPONENT))
      walker.loose(classNameOf(tag), start + index, 'construct');
  },
};
