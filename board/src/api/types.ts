import type { components, operations } from "./schema";

type Schemas = components["schemas"];

export type Activity = Schemas["Activity"];
export type Agent = Schemas["Agent"];
export type Attention = Schemas["Attention"];
export type Decision = Schemas["Decision"];
export type Details = Schemas["Details"];
export type Finding = Schemas["Finding"];
export type Handoff = Schemas["Handoff"];
export type Identity = Schemas["Identity"];
export type IssuedKey = Schemas["IssuedKey"];
export type NewTask = Schemas["NewTask"];
export type Panel = Schemas["Panel"];
export type Party = Schemas["Party"];
export type Person = Schemas["Person"];
export type Problem = Schemas["Problem"];
export type PullRequest = Schemas["PullRequest"];
export type Pushed = Schemas["Pushed"];
export type Recorded = Schemas["Recorded"];
export type Refusal = Schemas["Error"];
export type Remedy = Schemas["Remedy"];
export type Requirement = Schemas["Requirement"];
export type Run = Schemas["Run"];
export type Seat = Schemas["Seat"];
export type SeatClaim = Schemas["SeatClaim"];
export type Session = Schemas["Session"];
export type Snapshot = Schemas["Snapshot"];
export type Step = Schemas["Step"];
export type Task = Schemas["Task"];
export type Turn = Schemas["Turn"];
export type Workflow = Schemas["Workflow"];
export type WorkflowVersion = Schemas["WorkflowVersion"];

export type TaskQuery = NonNullable<operations["listTasks"]["parameters"]["query"]>;
