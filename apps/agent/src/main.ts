// `cdx` and `cld` come in here too, and load nothing of the command line.
const [, , first, tool, ...rest] = process.argv;
if (first === '--launch' && (tool === 'codex' || tool === 'claude'))
  void import('./launcher').then(({ launch }) => launch(tool, rest));
else void import('./program').then(({ runProgram }) => runProgram());

// Without an export, esbuild takes the entry for CommonJS and wraps every module to load lazily.
export {};
