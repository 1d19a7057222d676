package file

import (
	"maps"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// vocabulary says what one kind of mapping may hold. The loader and the JSON Schema both go by it.
type vocabulary struct {
	keys []key
	// required is for the schema. The loader says in its own words what is missing.
	required []string
	// strict refuses every other key, not only those that look like a slip or a safeguard.
	strict bool
	// definitions allows other keys to hold YAML anchors for use further down.
	definitions bool
}

// key is one key of a mapping.
type key struct {
	name  string
	value shape
	help  string
	// ignored marks a key that Quorate knows and does not carry out. Its help says what happens instead.
	ignored bool
	// loses reports whether ignoring a value changes what a task does. It is nil where no value would.
	loses func(*node) bool
}

func reads(name string, value shape, help string) key {
	return key{name: name, value: value, help: help}
}

func ignores(name string, loses func(*node) bool, instead string) key {
	return key{name: name, value: anything, help: instead, ignored: true, loses: loses}
}

func displayOnly(names ...string) (keys []key) {
	for _, name := range names {
		keys = append(keys, ignores(name, nil, "it changes nothing that a task does"))
	}
	return keys
}

func (v vocabulary) find(name string) *key {
	if at := slices.IndexFunc(v.keys, func(k key) bool { return k.name == name }); at >= 0 {
		return &v.keys[at]
	}
	return nil
}

// read returns the names of the keys that are carried out.
func (v vocabulary) read() (names []string) {
	for _, k := range v.keys {
		if !k.ignored {
			names = append(names, k.name)
		}
	}
	return names
}

var (
	idKey   = reads("id", identifier, "Names it in commands and in other steps. The default is made from the name.")
	nameKey = reads("name", text, "What people see. The default is the id.")

	exportKeys = vocabulary{definitions: true, keys: append([]key{
		reads("type", oneOf(exportType), "Marks a Kandev export."),
		reads("workflows", listOf(mappingOf("workflow"), 1, maxWorkflows), "The workflows of this file."),
	}, displayOnly("$schema", "version", "exported_at")...)}

	workflowKeys = vocabulary{definitions: true, required: []string{"steps"}, keys: append([]key{
		idKey, nameKey,
		reads("prompt", text, "What every woken agent is told, before the step's own prompt."),
		reads(agentsMayRequest, boolean, "Lets any agent create a task here, to ask for approval. It starts at the first gate, and ends at the first rejection."),
		reads("steps", listOf(mappingOf("step"), 1, limits.MaxSteps), "The steps that a task goes through, in order."),
		ignores(agentProfile, nil, "Quorate has no agent profiles, so give each task an assignee, or each step an agent_profile_id"),
	}, displayOnly("$schema", "version", "description", "color", "icon", "style", "hidden", "sort_order", "is_system")...)}

	stepKeys = vocabulary{keys: slices.Concat([]key{
		idKey, nameKey,
		reads("gate", mappingOf("gate"), "Holds a task here until its requirements are met."),
		reads("position", count, "Orders the steps. Give it to every step, or to none."),
		reads("is_start_step", boolean, "New tasks start here. The default is the first step."),
		reads("prompt", text, "What a woken agent is told. "+workflow.TaskPrompt+" stands for the task's title and description."),
		reads("agent_profile_id", identifier, "The runner of tasks that have no assignee."),
		reads("wip_limit", between(0, limits.MaxWIPLimit), "How many tasks are admitted at once. 0 is no limit."),
		reads("max_rounds", count, "How often agents may bring a task here before a person is asked. The default is 10, and 0 is no limit."),
		reads("overdue_after", period, "A round that is open for longer shows as overdue."),
		reads("turn_timeout", period, "A turn that takes longer fails, and is tried again."),
		reads(requiresSignal, boolean, "The runner's turn moves the task only if the runner called hand_off."),
		reads("participants", listOf(mappingOf("participant"), 0, limits.MaxParticipants), "Seats that every task has at this step."),
		reads("events", mappingOf("events"), "What entering the step does, and the moves that leave it."),
	}, kandevStepKeys, displayOnly("description", "color", "icon", "stage_type", "show_in_command_panel"))}

	seatKeys = vocabulary{strict: true, required: []string{"role"}, keys: append([]key{
		seatedRoleKey,
		reads("agent_profile_id", identifier, "The agent in the seat."),
		reads("user_id", identifier, "The person in the seat."),
		reads("decision_required", boolean, "Whether guards count the seat. The default is true for reviewers and approvers."),
	}, displayOnly("position")...)}

	eventKeys = vocabulary{keys: append([]key{
		reads(onEnter, listOf(mappingOf("action"), 0, 0), "Actions for when a task arrives."),
		reads(onTurnComplete, listOf(mappingOf("action"), 0, 0), "Moves, and actions for when the runner's turn ends."),
	}, kandevTriggers...)}

	actionKeys = vocabulary{required: []string{"type"}, keys: []key{
		reads("type", oneOf(slices.Concat(allTypes, slices.Sorted(maps.Keys(kandevActions)))...), "What the action does."),
		reads("config", anything, "The action's settings."),
	}}
)

var (
	seatedRoleKey   = reads("role", oneOf(seatedRoles...), "Reviewers and approvers vote; watchers and collaborators do not.")
	decidingRoleKey = reads("role", oneOf(decidingRoles...), "The role whose seats are meant.")
	reasonKey       = reads("reason", text, "A word that the woken run carries.")
	guardKey        = reads(policy.WaitForQuorum, mappingOf("guard"), "Holds the move until the verdicts meet a threshold.")

	// A move is read strictly, since any unknown key in it could be a guard gone wrong.
	moveKeys       = vocabulary{strict: true, keys: actionKeys.keys}
	moveConfigKeys = vocabulary{strict: true, keys: []key{
		guardKey,
		reads("if", mappingOf("condition"), "Another place for the guard."),
		reads("requires_approval", boolean, "The move is made only by hand."),
	}}
	conditionKeys = vocabulary{strict: true, keys: []key{guardKey}}
	guardKeys     = vocabulary{strict: true, required: []string{"role", "threshold"}, keys: []key{
		decidingRoleKey,
		reads("threshold", thresholdShape, "How much agreement the move needs."),
	}}

	// configKeys has an entry for each type of action that Quorate carries out.
	configKeys = map[string]vocabulary{
		moveToNext:     moveConfigKeys,
		moveToPrevious: moveConfigKeys,
		moveToStep: {strict: true, keys: append([]key{
			reads("step_id", identifier, "The step to move to."),
			reads("step_position", count, "The position of the step to move to."),
		}, moveConfigKeys.keys...)},
		clearDecisions:  {},
		ensureSeat:      {keys: []key{decidingRoleKey, reads("allow_self_review", boolean, "An author is seated if nobody else can be.")}},
		autoStartAgent:  {keys: []key{reasonKey}},
		queueRunForEach: {keys: []key{seatedRoleKey, reasonKey}},
		queueRun: {keys: []key{
			reads("target", text, "primary (the runner), participant_role:ROLE or agent_profile_id:ID."),
			reads("task_id", text, "Only `this` is carried out."),
			reasonKey,
		}},
	}
)
