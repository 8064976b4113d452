import type { SymbolLanguage } from '../../symbols/symbol-language';

const EXTENSIONS = [
  'html,htm,mustache,hbs,handlebars,liquid,jinja,jinja2,j2,twig,gohtml,gotmpl,tmpl,tpl,templ,njk,ejs,pug',
  'erb,haml,slim,builder,jbuilder,jsp,ftl,ftlh,vm,fxml,razor,cshtml,xaml,axaml,phtml,y,yy,l,ll',
  'def,inc,S,s,asm',
];

export const templateSymbols: SymbolLanguage = {
  id: 'templates',
  names: ['templates'],
  sources: [`**/*.{${EXTENSIONS.join()}}`],
  settings: [],
  rules: {
    family: 'templates',
    isTemplate: true,
    sharing: 'module',
    hasImplicitReceiver: false,
    hasOverloads: false,
    separatesMethods: false,
    isStructural: false,
    isDynamic: true,
  },
  loadReading: () => import('./read'),
};
