import { listTasks } from "../api/lists";
import { useLive } from "../lib/live";
import { links } from "../lib/route";
import { text } from "../ui/Form";
import { Loaded } from "../ui/Notice";
import { useCardFocus } from "./focus";
import { useLimits } from "./limits";
import { placesOf, TaskList } from "./TaskList";

export function SearchBox({ words }: { words: string }) {
  return (
    <form
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = text(new FormData(event.currentTarget), "q").trim();
        location.assign(typed ? links.search(typed) : links.board(""));
      }}
    >
      <input
        key={words}
        type="search"
        name="q"
        aria-label="Search"
        placeholder="Search by title or id"
        defaultValue={words}
      />
    </form>
  );
}

export function SearchResults({ words }: { words: string }) {
  const limits = useLimits(`search ${words}`);
  useCardFocus();
  const live = useLive(async () => {
    const batch = await listTasks({ q: words }, limits.of("found"));
    return { batch, places: await placesOf(batch.tasks) };
  }, limits.key);
  const empty = `No task has the id “${words}”, or all those words in its title.`;
  return (
    <Loaded live={live}>{(found) => <TaskList {...found} empty={empty} onMore={() => limits.raise("found")} />}</Loaded>
  );
}
