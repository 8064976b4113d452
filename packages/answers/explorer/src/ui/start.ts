// Joins the page to the browser's history: the address says what is shown, and Back also restores the place.
import { h, render } from 'preact';
import { routeOf } from '../route';
import type { Site } from '../view';
import { App, viewAt, type Move } from './app';
import { shown } from './cell';

/** Kept with each entry of the history. */
interface Left {
  readonly scroll: number;
  /** The link that was followed from it. */
  readonly href: string;
}

/** Safari throws if the history is changed too often. The page then works, and only its address lags. */
function record(change: () => void): void {
  try {
    change();
  } catch {
    return;
  }
}

export function start(site: Site, root: HTMLElement): void {
  let current = routeOf(location.hash);

  function show(hash: string): void {
    current = routeOf(hash);
    const view = viewAt(site, current);
    document.title = shown(
      `${current.view === '' ? '' : `${view.title} · `}${site.name} · codegenie`,
    );
    render(h(App, { site, route: current, view, go }), root);
  }

  function focus(selector: string): void {
    const element = root.querySelector<HTMLElement>(selector) ?? root.querySelector('h2');
    element?.focus({ preventScroll: true });
  }

  function go(href: string, move: Move): void {
    const isInGraph = current.view === 'graph' && routeOf(href).view === 'graph';
    record(() => {
      if (move === 'refine') return history.replaceState(null, '', href);
      history.replaceState({ scroll: scrollY, href } satisfies Left, '');
      history.pushState(null, '', href);
    });
    show(href);
    if (move !== 'visit') return;
    if (!isInGraph) scrollTo(0, 0);
    focus(isInGraph ? '.box.pinned' : 'h2');
    document.activeElement?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  root.addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href, 'visit');
  });

  addEventListener('popstate', ({ state }) => {
    const left = state as Left | null;
    show(location.hash);
    scrollTo(0, left?.scroll ?? 0);
    focus(left ? `main a[href=${JSON.stringify(left.href)}]` : 'h2');
    document.activeElement?.scrollIntoView({ block: 'nearest' });
  });

  history.scrollRestoration = 'manual';
  // What was rendered into the file is the overview, whatever the address is.
  root.replaceChildren();
  show(location.hash);
}
