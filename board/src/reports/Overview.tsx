import { api, ok } from "../api/client";
import { listWorkflows } from "../api/lists";
import type { DayReport, Report, ReportQuery } from "../api/types";
import { useLive } from "../lib/live";
import { count } from "../lib/words";
import { Disclosure } from "../ui/Disclosure";
import { Loaded } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { duration, percent } from "./amounts";
import { DayChart } from "./DayChart";
import { dayName, type Period } from "./period";
import { Choice, QueryForm, useQuery } from "./Query";
import { Reviewers } from "./Reviewers";
import { Table } from "./Table";

type Figures = Omit<DayReport, "date">;

export function Overview() {
  const query = useQuery(30, "workflow_id");
  const { data: workflows = [] } = useLive(listWorkflows);
  return (
    <>
      <QueryForm section="overview" period={query}>
        <Choice
          label="Workflow"
          name="workflow_id"
          chosen={query.workflow_id}
          options={workflows.map(({ id, name }) => [id, name])}
        />
      </QueryForm>
      <Results key={JSON.stringify(query)} query={query} />
    </>
  );
}

function Results({ query }: { query: ReportQuery & Period }) {
  const live = useLive(() => ok(api.GET("/reports", { params: { query } })));
  return (
    <Loaded live={live}>
      {(report) =>
        report.ended === 0 ? (
          <p class="muted">No task ended in this period.</p>
        ) : (
          <>
            <Charts report={report} period={query} />
            <Days days={report.days} />
            {report.reviewers.length > 0 && <Reviewers reviewers={report.reviewers} />}
          </>
        )
      }
    </Loaded>
  );
}

const passed = ({ released, overridden }: Figures) => released + overridden;

const outcomes = (figures: Figures) =>
  (["released", "overridden", "rejected", "cancelled"] as const)
    .flatMap((outcome) => (figures[outcome] > 0 ? `${figures[outcome]} ${outcome}` : []))
    .join(", ");

const timeOf = (figures: Figures, which: keyof Figures["time_to_release"]) =>
  passed(figures) > 0 ? duration(figures.time_to_release[which]) : "None";

const sentBack = ({ sent_back, ended }: Figures) =>
  `${sent_back.tasks} of ${count(ended, "task")}, ${count(sent_back.times, "time")} in all`;

function Headline({ figure, words }: { figure: string; words: string }) {
  return (
    <p class="headline">
      <b>{figure}</b> {words}
    </p>
  );
}

function Charts({ report, period }: { report: Report; period: Period }) {
  const shared = { days: report.days, period };
  return (
    <div class="charts">
      <Panel title="Tasks ended">
        <Headline figure={count(report.ended, "task")} words={outcomes(report)} />
        <DayChart
          {...shared}
          format={String}
          describe={outcomes}
          series={[
            { name: "Rejected or cancelled", look: "dropped", top: (day) => day.ended },
            { name: "Overridden", look: "warning", top: passed },
            { name: "Released", look: "main", top: (day) => day.released },
          ]}
        />
      </Panel>
      <Panel title="Time to release">
        {passed(report) > 0 ? (
          <>
            <Headline
              figure={timeOf(report, "median_seconds")}
              words={`at the median, and 90% within ${timeOf(report, "p90_seconds")}`}
            />
            <DayChart
              {...shared}
              format={duration}
              describe={(day) => `median ${timeOf(day, "median_seconds")}, 90% within ${timeOf(day, "p90_seconds")}`}
              series={[
                { name: "90%", look: "pale", top: (day) => day.time_to_release.p90_seconds },
                { name: "Median", look: "main", top: (day) => day.time_to_release.median_seconds },
              ]}
            />
          </>
        ) : (
          <p class="muted">Nothing was released.</p>
        )}
      </Panel>
      <Panel title="Sent back">
        <Headline figure={percent(report.sent_back.share)} words={sentBack(report)} />
        <DayChart
          {...shared}
          format={percent}
          describe={sentBack}
          ceiling={1}
          series={[{ name: "Sent back", look: "main", top: (day) => day.sent_back.share }]}
        />
      </Panel>
    </div>
  );
}

function Days({ days }: { days: DayReport[] }) {
  return (
    <div class="panel padded">
      <Disclosure summary="The charts as a table" startOpen={false}>
        <Table
          label="Days"
          rows={days}
          columns={{
            Day: (day) => dayName(day.date),
            Released: (day) => day.released,
            Overridden: (day) => day.overridden,
            Rejected: (day) => day.rejected,
            Cancelled: (day) => day.cancelled,
            "Median time": (day) => timeOf(day, "median_seconds"),
            "90% within": (day) => timeOf(day, "p90_seconds"),
            "Sent back": (day) => percent(day.sent_back.share),
          }}
        />
      </Disclosure>
    </div>
  );
}
