import { about, api, ok } from "./client";
import type { AuditEntry, AuditQuery, Task, TaskQuery } from "./types";

const largestPage = 500;

/** Reads a list to its end. */
async function whole<Page extends { next_cursor?: string }, Item>(
  read: (query: { cursor?: string; limit: number }) => Promise<Page>,
  itemsOf: (page: Page) => Item[],
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ cursor, limit: largestPage });
    items.push(...itemsOf(page));
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

export const listAgents = () =>
  whole(
    (query) => ok(api.GET("/agents", { params: { query } })),
    (page) => page.agents,
  );

export const listPeople = () =>
  whole(
    (query) => ok(api.GET("/people", { params: { query } })),
    (page) => page.people,
  );

export const listGroups = () =>
  whole(
    (query) => ok(api.GET("/groups", { params: { query } })),
    (page) => page.groups,
  );

export const listKeys = () =>
  whole(
    (query) => ok(api.GET("/keys", { params: { query } })),
    (page) => page.keys,
  );

export const listWorkflows = () =>
  whole(
    (query) => ok(api.GET("/workflows", { params: { query } })),
    (page) => page.workflows,
  );

export const listDecisions = (id: string) =>
  whole(
    (query) => ok(api.GET("/tasks/{id}/decisions", { params: { ...about(id), query } })),
    (page) => page.decisions,
  );

export const listRuns = (id: string) =>
  whole(
    (query) => ok(api.GET("/tasks/{id}/runs", { params: { ...about(id), query } })),
    (page) => page.runs,
  );

export const listSessions = (id: string) =>
  whole(
    (query) => ok(api.GET("/tasks/{id}/sessions", { params: { ...about(id), query } })),
    (page) => page.sessions,
  );

/** Migration is paged like a list: each page moves some tasks and reports on them. */
export const migrate = (id: string, dry_run: boolean) =>
  whole(
    (query) => ok(api.POST("/workflows/{id}/migrate", { params: { ...about(id), query: { ...query, dry_run } } })),
    (page) => [page],
  );

/** Reads the first `wanted` entries. A page may be short and still have a successor. */
export async function listAudit(filter: AuditQuery, wanted: number) {
  const entries: AuditEntry[] = [];
  let cursor: string | undefined;
  do {
    const query = { ...filter, cursor, limit: Math.min(wanted - entries.length, largestPage) };
    const page = await ok(api.GET("/audit", { params: { query } }));
    entries.push(...page.entries);
    cursor = page.next_cursor;
  } while (cursor && entries.length < wanted);
  return { entries, more: cursor !== undefined };
}

/** The start of a list of tasks. The API gives no totals. */
export interface Batch {
  tasks: Task[];
  more: boolean;
}

/** Reads up to `wanted` tasks. A page may be short and still have a successor. */
export async function listTasks(filter: TaskQuery, wanted: number): Promise<Batch> {
  // A task that re-enters a list between two pages is on both.
  const tasks = new Map<string, Task>();
  let cursor: string | undefined;
  do {
    const query = { ...filter, brief: true, cursor, limit: Math.min(wanted - tasks.size, largestPage) };
    const page = await ok(api.GET("/tasks", { params: { query } }));
    for (const task of page.tasks) tasks.set(task.id, task);
    cursor = page.next_cursor;
  } while (cursor && tasks.size < wanted);
  return { tasks: [...tasks.values()], more: cursor !== undefined };
}
