/**
 * Takes folders of test data and of other people's code out of a probe's inputs. They can hold most
 * of a repository's files, each of which would be hashed. One that counts after all is followed.
 */
export const NOT_SELDOM_READ: string =
  '!**/{{test,tests,spec}/fixtures,testdata,vendor,node_modules}/**';
