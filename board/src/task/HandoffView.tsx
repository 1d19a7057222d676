import type { Handoff } from "../api/types";
import { count } from "../lib/words";
import { Disclosure } from "../ui/Disclosure";
import { Markdown } from "../ui/Markdown";
import { SafeLink } from "../ui/SafeLink";

export function HandoffView({ handoff: { summary, url, revision, paths } }: { handoff: Handoff }) {
  return (
    <div class="stack tight">
      {summary && <Markdown text={summary} />}
      {(url ?? revision) && (
        <p class="facts">
          {url && <SafeLink url={url}>{url}</SafeLink>}
          {revision && (
            <span>
              Revision <code>{revision}</code>
            </span>
          )}
        </p>
      )}
      {paths && <Paths paths={paths} />}
    </div>
  );
}

export function Paths({ paths }: { paths: string[] }) {
  return (
    <Disclosure summary={count(paths.length, "changed path")} startOpen={false}>
      <pre class="paths">{paths.join("\n")}</pre>
    </Disclosure>
  );
}
