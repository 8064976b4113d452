// Frameworks and build tools load code that settings name. Nothing checks such a name, so it is a possible use.
import { err, ok } from '@codegenie/errors';
import { Builder, BUILD_LOGIC } from '@codegenie/symbols/building';
import type { SymbolReading } from '../../symbols/symbol-language';
import { addNames, inScopeOf } from '../../templates/symbols/read';
import type { Syntax } from '../../templates/symbols/syntaxes';
import { MOST_NAMES, wholeNamesIn, type WholeName } from './whole-names';

/** The methods and properties that Spring, Android and MyBatis use by name, and Android's data binding. */
const IN_XML: Syntax = {
  code: /(?<=(?:-method|android:onClick)="|<(?:select|insert|update|delete) id="|\s(?:keyP|p)roperty=")\w+|(?:@=?|#)\{[^}]*/g,
  family: 'jvm',
};

const STRING_OR_COMMENT = /'[^'\n]*'|"[^"$\n]*"|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/;
const OF_GRADLE_ITSELF = /^(?:plugins|dependencies|repositories|group|version)\b|\bapply false/;

const IN_GRADLE: Syntax = {
  code: /[^]+/g,
  family: BUILD_LOGIC,
  plain: new RegExp(`${STRING_OR_COMMENT.source}|${OF_GRADLE_ITSELF.source}`, 'gm'),
};

const SYNTAXES = new Map([
  ['.xml', IN_XML],
  ['.gradle', IN_GRADLE],
  ['.kts', IN_GRADLE],
]);

/** Its last part is used, and so is each type before that. */
function addWholeName(builder: Builder, { parts, at }: WholeName): void {
  parts.forEach((name, position) => {
    if (position < parts.length - 1 && !/^[A-Z]/.test(name)) return;
    const qualifier = { op: 'path', name: parts.slice(0, position).join('.') } as const;
    builder.member(qualifier, name, at, 'read');
  });
}

export const read: SymbolReading['read'] = (text, extension) => {
  const names = wholeNamesIn(text);
  if (!names) {
    const message = `the file has over ${MOST_NAMES} qualified names`;
    return Promise.resolve(err({ code: 'FILE_TOO_LARGE', message }));
  }
  const builder = new Builder(text, { scoping: 'assigned', hasImplicitReceiver: false });
  inScopeOf(builder, '', () => {
    for (const name of names) addWholeName(builder, name);
  });
  const syntax = SYNTAXES.get(extension);
  if (syntax) inScopeOf(builder, syntax.family, () => addNames(builder, syntax, text));
  return Promise.resolve(ok({ ...builder.finish(), shared: null }));
};
