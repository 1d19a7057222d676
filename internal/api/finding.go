package api

import "quorate/internal/policy"

// Finding is one fact about why a task stands where it does.
type Finding struct {
	Code     string   `json:"code" doc:"A guard's reason, an attention code, or the name of another fact."`
	Message  string   `json:"message" doc:"Plain text."`
	Remedies []Remedy `json:"remedies" doc:"Only those that would work for this caller."`
}

// Remedy is a request that would act on a finding. Each action uses the fields that it needs, and leaves the rest to the caller.
type Remedy struct {
	Action RemedyAction `json:"action" enum:"approve,request_changes,seat,replace,unseat,reassign,wake,move,reevaluate,submit,cancel,migrate,add_agent,create_key,enable_person,edit_group,start_worker"`
	Label  string       `json:"label" doc:"What it does, in a few words."`
	Party
	Role     policy.Role `json:"role,omitempty"`
	StepID   string      `json:"step_id,omitempty"`
	Override bool        `json:"override,omitempty" doc:"The move needs a reason."`
	Group    string      `json:"group,omitempty"`
}

// RemedyAction says which request a remedy is.
type RemedyAction string

// The remedies. Party is the one who is replaced, unseated, woken, added or enabled, or whose key or worker it is.
const (
	RemedyApprove        RemedyAction = "approve"
	RemedyRequestChanges RemedyAction = "request_changes"
	RemedySeat           RemedyAction = "seat"
	RemedyReplace        RemedyAction = "replace"
	RemedyUnseat         RemedyAction = "unseat"
	RemedyReassign       RemedyAction = "reassign"
	RemedyWake           RemedyAction = "wake"
	RemedyMove           RemedyAction = "move"
	RemedyReevaluate     RemedyAction = "reevaluate"
	RemedySubmit         RemedyAction = "submit"
	RemedyCancel         RemedyAction = "cancel"
	RemedyMigrate        RemedyAction = "migrate"
	RemedyAddAgent       RemedyAction = "add_agent"
	RemedyCreateKey      RemedyAction = "create_key"
	RemedyEnablePerson   RemedyAction = "enable_person"
	RemedyEditGroup      RemedyAction = "edit_group"
	RemedyStartWorker    RemedyAction = "start_worker"
)
