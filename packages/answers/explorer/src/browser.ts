// The page's script.
import { siteOf, type PageData } from './site';
import { start } from './ui/start';

const root = document.getElementById('app');
const data = document.getElementById('data')?.textContent;
if (root && data) start(siteOf(JSON.parse(data) as PageData), root);
