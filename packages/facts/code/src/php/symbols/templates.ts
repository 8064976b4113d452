// The code in a Blade template is only text to PHP's grammar, so each name in it is a possible use.
import type { Handlers } from '../../syntax/walker';

const CODE =
  /\{\{(?!--)[^}]*|\{!!.*|@php\b(?:[^@]|@(?!endphp))*|@\w+ ?\([^]{0,4000}?(?:\)[ \t\r]*$|(?=@\w+ ?\())/gm;
const NAME = /(?<=->|::)\w+|(?<![$@\w])\w+(?=\(|::)/g;

export const TEMPLATES: Handlers = {
  text(walker, { text, start }): undefined {
    for (const { 0: code, index: from } of text.matchAll(CODE))
      for (const { 0: name, index } of code.matchAll(NAME))
        walker.loose(
          name,
          start + from + index,
          code[index + name.length] === '(' ? 'call' : 'read',
        );
  },
};
