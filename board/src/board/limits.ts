import { useRemembered } from "../session/drafts";

/** How many tasks a list shows at first, and how many "Show more" adds. */
const pageSize = 30;

/** Remembers how far each of a page's lists has been opened. */
export function useLimits(page: string) {
  const [opened, setOpened] = useRemembered<string[]>(`limits ${page}`, []);
  return {
    /** Changes whenever a limit does. */
    key: String(opened.length),
    of: (list: string) => pageSize * (1 + opened.filter((name) => name === list).length),
    raise: (list: string) => setOpened([...opened, list]),
  };
}
