import { refuse } from '../problem';

// HTML's names for U+00A0 to U+00FF, in order. Maven accepts them without a DTD.
const LATIN_1_NAMES = `
  nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn
  sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave
  Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml
  ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN
  szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave
  iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc
  uuml yacute thorn yuml
`;

const LATIN_1 = new Map(
  LATIN_1_NAMES.trim()
    .split(/\s+/)
    .map((name, index) => [`&${name};`, String.fromCharCode(0xa0 + index)]),
);

/**
 * Resolves references that XML itself does not define. One that the file's DTD may define is
 * refused, since leaving it in place would pass `&version;` off as a value. Others, such as HTML's
 * `&ndash;`, stay as written.
 */
export function entityResolver(text: string): (reference: string) => string {
  const declaresEntities = text.includes('<!ENTITY');
  return (reference) =>
    LATIN_1.get(reference) ?? (declaresEntities ? refuse('tooManyEntities') : reference);
}
