/** Those of text, numbers, patterns, promises and collections. */
export const BUILTIN_METHODS: readonly string[] = `
  hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
  at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed lastIndexOf localeCompare match matchAll
  normalize padEnd padStart repeat replace replaceAll search slice split startsWith substr substring toLocaleLowerCase
  toLocaleUpperCase toLowerCase toUpperCase toWellFormed trim trimEnd trimStart
  toExponential toFixed toPrecision exec test then catch finally deref next return throw
  copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap forEach join keys map pop push
  reduce reduceRight reverse shift some sort splice toReversed toSorted toSpliced unshift values with drop take toArray
  add clear delete difference get has intersection isDisjointFrom isSubsetOf isSupersetOf set symmetricDifference union`
  .trim()
  .split(/\s+/);
