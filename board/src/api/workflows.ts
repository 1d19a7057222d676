import { about, api, ok } from "./client";
import type { Step, Workflow } from "./types";

// A version never changes, so each is read once.
const versions = new Map<string, Workflow>();

export async function getWorkflow(id: string, version: number): Promise<Workflow> {
  const key = `${id}/${version}`;
  const workflow =
    versions.get(key) ??
    (await ok(api.GET("/workflows/{id}", { params: { ...about(id), query: { version } } }))).workflow;
  versions.set(key, workflow);
  return workflow;
}

/** A version's file, as it was pushed. With no version, the latest. */
export const getSource = (id: string, version?: number) =>
  ok(api.GET("/workflows/{id}/source", { params: { ...about(id), query: { version } }, parseAs: "text" }));

/** The steps that only earlier versions have. Tasks that started on those may stand there yet. */
export async function retiredSteps(latest: Workflow): Promise<Step[]> {
  const steps = [...latest.steps];
  for (let version = latest.version - 1; version > 0; version--) {
    const earlier = await getWorkflow(latest.id, version);
    steps.push(...earlier.steps.filter((step) => !steps.some((known) => known.id === step.id)));
  }
  return steps.slice(latest.steps.length);
}

export const position = ({ steps }: Workflow, id: string) => steps.findIndex((step) => step.id === id);

export const isGate = (step?: Step) => step?.gate !== undefined || (step?.moves ?? []).some((move) => move.guard);

/** The steps that verdicts or a turn can take a task to from this one. */
export const exitsOf = ({ gate, moves = [] }: Step) => [
  ...new Set([...(gate ? [gate.pass, gate.reject] : []), ...moves.map(({ to }) => to)]),
];

export const findStep = (workflow: Workflow | undefined, id: string) => workflow?.steps.find((step) => step.id === id);

export const stepName = (workflow: Workflow | undefined, id: string) => findStep(workflow, id)?.name || id;
