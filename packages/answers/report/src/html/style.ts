import { markup } from './markup';

export const STYLE = markup`
:root {
  color-scheme: light dark;
  --page: #f7f7f5; --card: #fff; --ink: #1c2024; --soft: #5f6670; --rule: #e4e5e7; --wash: #f2f3f4;
  --accent: #2b5fd0; --warm: #ad5409; --edge: #8b929c;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111316; --card: #191c20; --ink: #e6e8eb; --soft: #9aa2ad; --rule: #2b2f36; --wash: #22262c;
    --accent: #84abff; --warm: #f0a860; --edge: #737c88;
  }
}
.c0 { color: #4c7de0; } .c1 { color: #e5a13a; } .c2 { color: #35a58a; } .c3 { color: #d9657a; }
.c4 { color: #9272d9; } .c5 { color: #52b4d6; } .c6 { color: #94ad45; } .c7 { color: #939aa4; }

* { box-sizing: border-box; }
body {
  max-width: 1138px; margin: 0 auto; padding: 48px 24px; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif;
}
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
h1 { margin: 0; font-size: 32px; line-height: 1.2; letter-spacing: -.02em; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 19px; letter-spacing: -.01em; }
p { margin: 0; color: var(--soft); }
header p { margin-top: 6px; }
code, .place { font: 12px/1.7 var(--mono); }
small { display: block; font-size: 12px; font-weight: 400; }
small, .place, dt, th, figcaption, .paging { color: var(--soft); }
footer { margin-top: 48px; }
nav { display: flex; flex-wrap: wrap; gap: 4px 24px; margin-top: 20px; }
a, summary { color: var(--accent); text-decoration: none; cursor: pointer; }
a:hover, summary:hover { text-decoration: underline; }
section { margin-top: 40px; scroll-margin-top: 16px; }
hgroup { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 12px; }

.card { margin: 14px 0 0; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; overflow-x: auto; }
.padded { padding: 20px 24px; }
.facts { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 16px; margin-top: 24px; }
dt { font-size: 13px; }
dd { margin: 0; font-size: 26px; font-weight: 600; line-height: 1.3; letter-spacing: -.02em; }
.tag { padding: 1px 7px; border-radius: 9px; background: var(--wash); color: var(--soft); font-size: 11px; font-weight: 400; white-space: nowrap; }
.direct { color: var(--accent); }
.alert { color: var(--warm); }
.dot { display: inline-block; width: 8px; height: 8px; margin-right: 8px; border-radius: 50%; background: currentColor; }

.bar { display: block; width: 100%; height: 14px; border-radius: 7px; }
.bar rect, circle { fill: currentColor; }
.languages { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 12px; margin: 18px 0 0; padding: 0; list-style: none; }
.languages b { font-weight: 600; }
.languages small { margin-left: 16px; }

table { width: 100%; min-width: 720px; border-collapse: collapse; font-size: 13px; }
caption { padding: 14px 24px 2px; font-size: 14px; font-weight: 600; text-align: left; }
th, td { padding: 8px 10px; text-align: left; vertical-align: baseline; }
th { font-size: 12px; font-weight: 500; white-space: nowrap; }
td { min-width: 96px; max-width: 420px; border-top: 1px solid var(--rule); overflow-wrap: anywhere; }
tr > :first-child { min-width: 220px; padding-left: 24px; }
tr > :last-child { padding-right: 24px; }
.lines > *, .lines details > :not(summary) { display: block; }
.card:not(:has(.fold[open])) .folded { display: none; }
.fold, .paging { padding: 10px 24px; border-top: 1px solid var(--rule); font-size: 13px; }

.filters { display: flex; flex-wrap: wrap; gap: 8px; padding: 16px 24px 6px; }
input, select, button { padding: 7px 12px; border: 1px solid var(--rule); border-radius: 7px; background: var(--page); color: var(--ink); font: inherit; }
input { flex: 1 1 240px; }
button { padding: 3px 12px; cursor: pointer; }
.paging { display: flex; align-items: center; justify-content: space-between; min-height: 48px; }
#packages table { table-layout: fixed; }
#packages th { width: 9%; }
#packages th:first-child { width: auto; }
#packages th:nth-child(2) { width: 12%; }
#packages th:nth-child(5) { width: 11%; }
#packages th:last-child { width: 29%; }
#packages .unlicensed th:last-child { width: 32%; }
.unlicensed tr > :nth-child(5) { display: none; }
@media (scripting: none) {
  tr[hidden] { display: table-row; }
  .filters, .paging { display: none; }
}
`;
