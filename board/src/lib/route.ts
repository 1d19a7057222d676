import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Routes live in the fragment, as #/page/id?filter=name, so that they work behind any prefix. */
export interface Route {
  page: string;
  id: string;
  filter: string;
  /** The words searched for. */
  search: string;
  params: URLSearchParams;
}

export const links = {
  home: "#/",
  /** With no workflow, the list of all tasks. */
  board: (workflowID: string, filter = "") =>
    (workflowID ? `#/board/${encodeURIComponent(workflowID)}` : "#/tasks") + (filter && `?filter=${filter}`),
  search: (words: string) => `#/tasks?q=${encodeURIComponent(words)}`,
  task: (id: string) => `#/tasks/${encodeURIComponent(id)}`,
  reports: (section: string) => `#/reports/${section}`,
  settings: (section: string) => `#/settings/${section}`,
};

export function currentRoute(): Route {
  const [path = "", query] = location.hash.split("?");
  const [, page = "", id = ""] = path.split("/");
  const params = new URLSearchParams(query);
  const filter = params.get("filter") ?? "";
  const search = params.get("q") ?? "";
  try {
    return { page, id: decodeURIComponent(id), filter, search, params };
  } catch {
    // The server says what is wrong with the id.
    return { page, id, filter, search, params };
  }
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Quorate`;
  }, [title]);
}
