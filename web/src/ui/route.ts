// A page's state lives in the URL fragment: #/dice?v=1&e=2d6. Links already
// shared must keep opening, so a change of form needs a new version.

import { useLayoutEffect, useState } from "preact/hooks";

export const pages = ["dice", "playground", "legion", "learn"] as const;
export type Page = (typeof pages)[number];

const version = "1";

export interface Route {
  page: Page;
  params: URLSearchParams;
  /** Why the link could not be read. */
  damage?: string;
  /** Counts the times that the address changed other than by editing. */
  visit: number;
}

export type Params = [string, string][];

export function href(page: Page, params: Params = []): string {
  return params.length ? `#/${page}?${new URLSearchParams([["v", version], ...params])}` : `#/${page}`;
}

let visit = 0;

function read(): Route {
  const [path = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const page = pages.find((name) => name === (path || "dice"));
  const params = new URLSearchParams(query.join("?"));
  const damaged = (damage: string) => ({ page: page ?? "dice", params: new URLSearchParams(), damage, visit });
  if (!page) return damaged("It names no page of pips.");
  try {
    decodeURIComponent(query.join("?"));
  } catch {
    return damaged("Part of it is missing or garbled.");
  }
  if (query.length && params.get("v") !== version) return damaged("It is cut short, or from a newer version of pips.");
  params.delete("v");
  return { page, params, visit };
}

let show = (_: Route) => {};

export function useRoute(): Route {
  const [route, setRoute] = useState(read);
  show = setRoute;
  useLayoutEffect(() => {
    const arrive = () => {
      visit++;
      lastEdit = 0;
      clearTimeout(retry);
      setRoute(read());
    };
    addEventListener("popstate", arrive);
    return () => removeEventListener("popstate", arrive);
  }, []);
  return route;
}

let lastEdit = 0;
let retry: ReturnType<typeof setTimeout> | undefined;

function record(method: "pushState" | "replaceState", url: string): void {
  clearTimeout(retry);
  try {
    history[method](method === "replaceState" ? history.state : null, "", url);
  } catch {
    retry = setTimeout(() => record(method, url), 1000); // Safari rations these calls
  }
}

/** Changes the page's state. A burst of typing is one step for Back. */
export function edit(page: Page, params: Params, how: "typed" | "chosen" | "silent"): void {
  const sameStep = how === "silent" || (how === "typed" && Date.now() - lastEdit < 1500);
  lastEdit = how === "typed" ? Date.now() : 0;
  record(sameStep ? "replaceState" : "pushState", href(page, params));
  show({ page, params: new URLSearchParams(params), visit });
}
