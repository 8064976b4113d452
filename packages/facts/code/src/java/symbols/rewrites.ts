// Valid Java that the grammar refuses.
import { leavingOut, replacing, swapping, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  // `String @Nullable ... names`
  leavingOut(/(?:@[\w.]{1,200}(?:\([^()\n]{0,200}\))?\s{0,20}){1,8}(?=\.\.\.)/g),
  leavingOut(/^import module [\w.]{1,200};/gm),
  // A `super(…)` or `this(…)` after other statements becomes a plain call.
  replacing(/(?:s(?=uper\()|t(?=his\())(?<=(?:^|[;}])[ \t]{0,200}.)/gm, '_'),
  // The qualified name of a record pattern becomes one word.
  swapping(
    /(?<=(?:\bcase|\binstanceof|[(,])\s{0,200})(?:\w{1,100}\.){1,20}[A-Z]\w{0,100}(?=\()/g,
    '.',
    '_',
  ),
  leavingOut(/(?<=\bcase )final\b/g),
  // Each pattern of a case but its first.
  leavingOut(/(?<=\bcase [\w.]{1,200} _)(?:,\s{1,200}[\w.]{1,200} _){1,100}/g),
];
