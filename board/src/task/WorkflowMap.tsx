import { useLayoutEffect, useRef } from "preact/hooks";
import type { Step, Task, Workflow } from "../api/types";
import { exitsOf, isGate, position, stepName } from "../api/workflows";
import { stateOf } from "../lib/state";
import { Icon } from "../ui/Icon";

/** The steps in order, with the task's place, and each move that does not simply lead to the next. */
export function WorkflowMap({ task, workflow }: { task: Task; workflow: Workflow }) {
  const map = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const here = map.current?.querySelector<HTMLElement>("[aria-current]");
    if (here) map.current?.scrollTo({ left: here.offsetLeft - map.current.clientWidth / 3 });
  }, [task.step_id]);

  const detours = (step: Step, at: number) =>
    exitsOf(step).filter((to) => position(workflow, to) >= 0 && position(workflow, to) !== at + 1);
  // With no exit of its own, a step is left by hand, unless it is an end.
  const leadsOn = (step: Step, at: number) =>
    !step.end && (exitsOf(step).length === 0 || exitsOf(step).some((to) => position(workflow, to) === at + 1));

  return (
    <ol ref={map} class="map" aria-label="Workflow" tabIndex={0}>
      {workflow.steps.map((step, at) => {
        const here = step.id === task.step_id;
        return (
          <li
            key={step.id}
            aria-current={here ? "step" : undefined}
            class={`${here ? stateOf(task).look : ""}${leadsOn(step, at) ? "" : " unlinked"}`}
          >
            <span class="map-step">
              <StepIcon step={step} />
              <span class="clip">{step.name || step.id}</span>
            </span>
            {detours(step, at).map((to) => (
              <small key={to} class="map-detour">
                <Icon name={position(workflow, to) < at ? "rejected" : "arrow"} />{" "}
                {position(workflow, to) < at ? "back to" : "on to"} {stepName(workflow, to)}
              </small>
            ))}
          </li>
        );
      })}
    </ol>
  );
}

function StepIcon({ step }: { step: Step }) {
  if (isGate(step)) return <Icon name="gate" label="Gate" />;
  return step.end ? <Icon name="end" label="End" /> : <Icon name="clear" />;
}
