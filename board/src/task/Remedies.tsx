import type { VNode } from "preact";
import { about, api, ok } from "../api/client";
import type { Remedy } from "../api/types";
import { links } from "../lib/route";
import { nameOf } from "../lib/words";
import { AddAgentDialog } from "../settings/Agents";
import { AddMembersDialog } from "../settings/AddMembersDialog";
import { KeyForDialog } from "../settings/KeyDialogs";
import { ActionButton } from "../ui/ActionButton";
import { Opens } from "../ui/Dialog";
import { CancelDialog } from "./dialogs/CancelDialog";
import { MoveDialog } from "./dialogs/MoveDialog";
import { ReassignDialog } from "./dialogs/ReassignDialog";
import { AllowAuthorDialog, SeatDialog, UnseatDialog } from "./dialogs/SeatDialog";
import { SubmitDialog } from "./dialogs/SubmitDialog";
import { WakeDialog } from "./dialogs/WakeDialog";
import type { TaskProps } from "./props";

/** A button for each remedy that the server offers the reader. */
export function Remedies({ remedies, ...props }: TaskProps & { remedies: Remedy[] }) {
  const buttons = remedies.flatMap((remedy) => buttonFor(remedy, props) ?? []);
  return buttons.length > 0 ? <div class="row">{buttons}</div> : null;
}

function buttonFor(remedy: Remedy, { task, workflow }: TaskProps): VNode | undefined {
  const { action, label, role = "" } = remedy;
  const who = nameOf(remedy);
  const seat = task.seats.find((each) => each.role === role && each.user_id === remedy.user_id && nameOf(each) === who);
  const opens = (dialog?: VNode) => dialog && <Opens dialog={dialog}>{label}</Opens>;
  const does = (request: () => Promise<unknown>) => <ActionButton action={request}>{label}</ActionButton>;

  switch (action) {
    // These are in the verdict form, below the work that they judge.
    case "approve":
    case "request_changes":
      return undefined;
    case "seat":
      return opens(
        who ? <AllowAuthorDialog task={task} author={remedy} role={role} /> : <SeatDialog task={task} oneMore={role} />,
      );
    case "replace":
      return opens(seat && <SeatDialog task={task} replaces={seat} />);
    case "unseat":
      return opens(seat && <UnseatDialog task={task} seat={seat} />);
    case "reassign":
      return opens(<ReassignDialog task={task} />);
    case "wake":
      return opens(<WakeDialog task={task} party={remedy} />);
    case "move":
      return opens(<MoveDialog task={task} workflow={workflow} to={remedy.step_id} />);
    case "submit":
      return opens(<SubmitDialog task={task} />);
    case "cancel":
      return opens(<CancelDialog task={task} />);
    case "add_agent":
      return opens(<AddAgentDialog id={who} />);
    case "create_key":
      return opens(<KeyForDialog role="user" subject={who} />);
    case "start_worker":
      return opens(<KeyForDialog role="agent" subject={who} />);
    case "edit_group":
      return opens(<AddMembersDialog id={remedy.group ?? ""} />);
    case "reevaluate":
      return does(() => ok(api.POST("/tasks/{id}/reevaluate", { params: about(task.id) })));
    case "enable_person":
      return does(() => ok(api.PUT("/people/{id}", { params: about(who), body: { disabled: false } })));
    case "migrate":
      return (
        <a class="button" href={links.settings("workflows")}>
          {label}
        </a>
      );
  }
}
