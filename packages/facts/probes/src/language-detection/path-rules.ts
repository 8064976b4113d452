/** Globs for whole folders and for single files. They follow GitHub Linguist's conventions. */
export type PathRules = { readonly folders: readonly string[]; readonly files: readonly string[] };

const anywhere = (...names: string[]): string[] => names.map((name) => `**/${name}`);
const STYLE = '{css,less,scss,sass,styl}';

export const VENDORED: PathRules = {
  folders: [
    '{deps,[Dd]ependencies,debian}',
    ...anywhere(
      // Other people's code, by convention.
      '{vendor,vendors,Vendor,[Ee]xtern,[Ee]xternal,[Ee]xternals}',
      '*{3rd,[Tt]hird}{,-,_}[Pp]arty',
      // What package managers install.
      '{node_modules,bower_components,flow-typed,_esy,env,Carthage,puphpet,.google_apis}',
      '.yarn/{releases,plugins,sdks,versions,unplugged}',
      '[Pp]ackages/?*.{[0-9],[0-9][0-9]}',
      // Output, and the files of tools.
      '{dist,cache,.github,.vscode,.obsidian,.teamcity,*.xctemplate,*.imageset}',
      '{gradle,.mvn}/wrapper',
      '{doc,docs}/{,_}{build,static,theme,themes,template,templates}',
      // The inputs of tests and of R's manuals.
      '{testdata,vignettes,inst/extdata}',
      '{[Tt]est,[Ss]pec}{,s}/fixtures',
      // Libraries that are copied in whole.
      '{ace-builds,admin_media,bootstrap-datepicker,extjs,MathJax,Sparkle,select2,[Bb]ourbon}',
      '{fontawesome,font-awesome,tiny_mce}',
      '[Cc]ode[Mm]irror/{addon,demo,keymap,lib,mode,theme}',
      '{BuddyBuildSDK,Crashlytics,Fabric,Realm,RealmSwift}.framework',
    ),
  ],
  files: [
    'rebar',
    ...anywhere(
      // Scripts that a build tool puts there.
      '{gradlew,gradlew.bat,mvnw,mvnw.cmd,activator,activator.bat,waf,erlang.mk,run.n}',
      '{configure,config.guess,config.sub,dotnet-install.sh,dotnet-install.ps1,cpplint.py}',
      '{aclocal,libtool,ltoptions,ltsugar,ltversion,lt~obsolete}.m4',
      // Settings that happen to be written in a programming language.
      '{Jenkinsfile,Vagrantfile,fabfile.py,.gitpod.Dockerfile,.osx}',
      '{.indent,proguard,proguard-rules}.pro',
      '.git{attributes,ignore,modules}',
      // Packed code and declarations.
      '*{.,-}min.{js,css}',
      '*{.d.ts,-vsdoc.js,.intellisense.js}',
      // Libraries that are copied in as one file.
      `{animate,bulma,fontawesome,font-awesome,foundation,materialize,normalize,skeleton}.${STYLE}`,
      `{*import,bootstrap*,custom.bootstrap*,fontello*,octicons,sprockets-octicons}.${STYLE}`,
      '{jquery-ui,jquery.ui,jquery.fancybox,leaflet.draw,Control.FullScreen}*.{js,css}',
      '{angular,bootstrap,cordova,d3,jquery,mootools,prototype,shBrush,tiny_mce,yahoo-,yui}*.js',
      '{bootbox,Chart,ckeditor,controls,dojo,dragdrop,effects,foundation,fuelux,html5shiv}.js',
      '{materialize,MochiKit,pdf.worker,react,shCore,shLegacy,leaflet.spin,wicket-leaflet}.js',
      '{foundation.,slick.,react-,modernizr-,modernizr.custom.,knockout-[0-9]}*.js',
      '[Mm]icrosoft{,Mvc}{Ajax,Validation}{,.debug}.js',
    ),
    // A project's own tests and settings for one of those libraries.
    '!**/*.{config,spec,test}.js',
  ],
};

export const DOCUMENTATION: PathRules = {
  folders: [
    '{[Dd]oc,[Dd]ocs,[Mm]an,[Ee]xamples,[Dd]emo,[Dd]emos,[Ss]ample,[Ss]amples}',
    ...anywhere('{[Dd]ocumentation,[Jj]avadoc,[Gg]roovydoc,inst/doc}'),
  ],
  files: anywhere(
    '{README,[Rr]eadme,LICEN[CS]E,[Ll]icen[cs]e,COPYING}{,.*}',
    '{CHANGE,CHANGES,CHANGELOG,CITATION,CITATIONS,CONTRIBUTING,INSTALL}{,.*}',
  ),
};

export const GENERATED: PathRules = {
  folders: anywhere('{__generated__,.idea,Godeps,Pods,htmlcov}'),
  files: anywhere(
    '.pnp.*',
    '*.{[Dd]esigner.cs,[Dd]esigner.vb,feature.cs,zep.c,zep.h,zep.php}',
    '{*_tlb.pas,*_TLB.pas,ppport.h,.terraform.lock.hcl}',
    // Lockfiles, which `linguist-detectable` on a data format would otherwise bring in.
    '{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml}',
    '{bun,Cargo,composer,deno,flake,glide,Gopkg,pdm,Pipfile,pixi,poetry,uv}.lock',
  ),
};
