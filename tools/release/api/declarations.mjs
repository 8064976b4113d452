import ts from 'typescript';

function optionsOf(root) {
  const { config } = ts.readConfigFile(`${root}/tsconfig.base.json`, ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
  return {
    ...options,
    configFilePath: `${root}/tsconfig.base.json`,
    composite: false,
    declaration: true,
    removeComments: true,
    // Most of the time would go into function bodies, which `npm run typecheck` covers.
    noCheck: true,
    rootDir: undefined,
    outDir: undefined,
    tsBuildInfoFile: undefined,
  };
}

/**
 * The sources behind `entries` as consumers see them: a program in which each file holds its own
 * declarations. Only the files that those declarations lead to are emitted.
 */
export function declarationProgram(root, entries) {
  const options = optionsOf(root);
  const host = {
    ...ts.createCompilerHost(options),
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  const sources = ts.createProgram(entries, options, host);
  const getSourceFile = (name, version) => {
    const source = sources.getSourceFile(name);
    if (source === undefined || source.isDeclarationFile) return source;
    let text;
    const { diagnostics } = sources.emit(source, (_name, emitted) => (text = emitted));
    if (text === undefined || diagnostics.length > 0)
      throw new Error(`${name} has no declarations\n${ts.formatDiagnostics(diagnostics, host)}`);
    return ts.createSourceFile(name, text, version, true);
  };
  return ts.createProgram(entries, options, { ...host, getSourceFile });
}
