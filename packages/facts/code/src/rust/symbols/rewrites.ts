// Valid Rust that the grammar refuses.
import { leavingOut, replacing, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  leavingOut(/\b(?:safe(?= fn )|(?:un)?safe(?= static ))/g),
  // Names that it takes for keywords.
  replacing(/(?<=&)r(?=aw\b(?! (?:const|mut)\b))|\bt(?=ry!)/g, '_'),
  leavingOut(
    /(?<=\bimpl(?:<[^\n]{1,200}>)? )const(?= )|\bconst(?= trait )|(?:~const|\[const\])(?= )/g,
  ),
  // The attribute of a field in a pattern.
  leavingOut(/#\[cfg\(.{1,200}?\)\](?=\s{1,200}(?:ref |mut )?\w{1,200}\s{0,200}[,}])/g),
];
