import { useEffect, useRef, useState } from "preact/hooks";
import { BoardPage } from "./board/BoardPage";
import { Home } from "./board/Home";
import { NewTaskDialog } from "./board/NewTaskDialog";
import { links, useRoute, type Route } from "./lib/route";
import { Watching } from "./lib/Watching";
import { ReportsPage } from "./reports/ReportsPage";
import { useMe } from "./session/me";
import { SettingsPage } from "./settings/SettingsPage";
import { TaskPage } from "./task/TaskPage";
import { Opens } from "./ui/Dialog";
import { Icon } from "./ui/Icon";
import { NotFound } from "./ui/NotFound";

export function Shell({ onSignOut }: { onSignOut: () => void }) {
  const me = useMe();
  const route = useRoute();
  const main = useRef<HTMLElement>(null);

  // Ages such as "5m ago" grow even while nothing changes.
  const [, setMinute] = useState(0);
  useEffect(() => {
    const clock = setInterval(() => setMinute((minute) => minute + 1), 60_000);
    return () => clearInterval(clock);
  }, []);

  // The link that was followed has gone with its page, so the keyboard starts again from the new one.
  useEffect(() => {
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [route.page, route.id]);

  return (
    <div class="shell">
      <header class="top">
        <span class="brand">
          <Icon name="logo" />
          Quorate
        </span>
        <nav aria-label="Main">
          <a href={links.home} aria-current={route.page !== "settings" && route.page !== "reports"}>
            Board
          </a>
          <a href={links.reports("overview")} aria-current={route.page === "reports"}>
            Reports
          </a>
          <a href={links.settings("agents")} aria-current={route.page === "settings"}>
            Settings
          </a>
        </nav>
        <span class="muted wide-only clip" title={`Signed in with ${me.role} rights`}>
          {me.subject}
          {me.subject !== me.role && ` · ${me.role}`}
        </span>
        <button class="quiet" onClick={onSignOut}>
          Sign out
        </button>
        {me.mayAct && (
          <Opens class="primary" dialog={<NewTaskDialog workflowID={route.page === "board" ? route.id : undefined} />}>
            New task
          </Opens>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        <Page route={route} />
      </main>
    </div>
  );
}

function Page({ route: { page, id, filter, search } }: { route: Route }) {
  if (page === "tasks" && id) {
    return (
      <Watching key={id} taskID={id}>
        <TaskPage id={id} />
      </Watching>
    );
  }
  switch (page) {
    case "":
    case "board":
    case "tasks":
      return <Watching>{page ? <BoardPage workflowID={id} filter={filter} search={search} /> : <Home />}</Watching>;
    case "reports":
      return <ReportsPage section={id} />;
    case "settings":
      return <SettingsPage section={id} />;
    default:
      return <NotFound title="No such page">Check the address.</NotFound>;
  }
}
