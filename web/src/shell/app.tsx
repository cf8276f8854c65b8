import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Announcer } from "../ui/announcer";
import { clearsView } from "../views/clears/view";
import { mosaicView } from "../views/mosaic/view";
import { playView } from "../views/play/view";
import { tileView } from "../views/tile/view";
import { towerView } from "../views/tower/view";
import { currentAddress } from "./link";
import { forget, keep, kept } from "./storage";
import { ThemeButton } from "./theme";
import type { View } from "./view";

const VIEWS = [tileView, mosaicView, playView, clearsView, towerView];

interface Route {
  shown: View;
  /** Each view that was visited, and the last link to it. */
  visited: Map<View, URLSearchParams | undefined>;
}

/** Takes a link's problem off the address, or a reload would undo the edits made since. */
function follow(visited: Route["visited"]): Route {
  const { view, query } = currentAddress();
  const shown = VIEWS.find(({ id }) => id === (view || kept("view"))) ?? tileView;
  if (query) history.replaceState(null, "", `#${shown.id}`);
  keep("view", shown.id);
  return { shown, visited: new Map(visited).set(shown, query ?? visited.get(shown)) };
}

/** A fault in one view leaves the others, and all that was typed. */
function Guarded({
  view,
  ...props
}: {
  view: View;
  isShown: boolean;
  query?: URLSearchParams;
}): JSX.Element {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  if (!error) return <view.Frame {...props} />;
  const forgetResults = (): void => {
    forget("result:");
    retry();
  };
  return (
    <p class="failure" role="alert" hidden={!props.isShown}>
      This view failed{error instanceof Error && `: ${error.message}`}. Your work is kept.{" "}
      <button onClick={forgetResults}>Open it again</button>
    </p>
  );
}

function Logo(): JSX.Element {
  return (
    <svg viewBox="0 0 4 3" width="32" height="24" aria-hidden="true">
      <path d="M0 0h3v1H2v1H1V1H0z" fill="#8b5cf6" />
      <path d="M0 1h1v1h2v1H0z" fill="#3b82f6" />
      <path d="M3 0h1v3H3V2H2V1h1z" fill="#f59e0b" />
    </svg>
  );
}

export function App(): JSX.Element {
  const [{ shown, visited }, setRoute] = useState(() => follow(new Map()));
  useEffect(() => {
    const onMove = (): void => setRoute((route) => follow(route.visited));
    addEventListener("hashchange", onMove);
    return () => removeEventListener("hashchange", onMove);
  }, []);
  useEffect(() => {
    document.title = `${shown.title} · omino`;
  }, [shown]);

  return (
    <>
      <header class="masthead">
        <h1>
          <Logo />
          omino
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view.id} href={`#${view.id}`} aria-current={view === shown && "page"}>
              {view.title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        {[...visited].map(([view, query]) => (
          <Guarded key={view.id} view={view} isShown={view === shown} query={query} />
        ))}
      </main>
      <Announcer />
    </>
  );
}
