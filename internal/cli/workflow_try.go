package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/cli/explain"
	"quorate/internal/cli/trial"
	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

// tryFlags are the flags of workflow try.
type tryFlags struct {
	workflowID, gateID, after                            string
	paths, labels, members                               []string
	authors, reviewers, approvers, approvals, rejections []string
}

func workflowTry() *cobra.Command {
	var f tryFlags
	cmd := &cobra.Command{
		Use: "try FILE", Short: "Show what a gate would ask of a change, with no server", Args: oneArgument("FILE"),
		Long: "Show what a gate would ask of a change, by the rules that a server applies.\n\n" +
			"An ID is an agent's if the file names that agent, and otherwise a person's; write agent:ID or person:ID to say which.\n" +
			"A group with no --member is taken to have enough people, none of whom you have named.",
		Example: "  quorate workflow try team-review.yaml --path auth/login.go --member backend=ana,bo,cy --author cy --approve tests,ana",
		RunE:    func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.workflowID, "workflow", "", "the workflow's `id`, if the file has several")
	flags.StringVar(&f.gateID, "step", "", "the gate's `id` (default: the first gate)")
	flags.StringArrayVar(&f.paths, "path", nil, "a changed `file`; with none, the paths are unknown")
	flags.StringArrayVar(&f.labels, "label", nil, "a `label` of the task")
	flags.StringArrayVar(&f.members, "member", nil, "the people of a group, as `GROUP=ID,ID`")
	flags.StringSliceVar(&f.authors, "author", nil, "the `id` of an author")
	flags.StringSliceVar(&f.reviewers, "reviewer", nil, "the `id` of one whom the task seats as reviewer")
	flags.StringSliceVar(&f.approvers, "approver", nil, "the `id` of one whom the task seats as approver")
	flags.StringSliceVar(&f.approvals, "approve", nil, "the `id` of one who approves")
	flags.StringSliceVar(&f.rejections, "reject", nil, "the `id` of one who rejects, after the approvals")
	flags.StringVar(&f.after, "after", "", "the `time` that passes before the verdicts, such as 4h or 1d")
	jsonFlag(cmd)
	return cmd
}

func (f *tryFlags) run(cmd *cobra.Command, path string) error {
	parsed, err := loadWorkflows(cmd, path)
	if err != nil {
		return err
	}
	flow, gate, err := f.chooseGate(parsed.Workflows)
	if err != nil {
		return err
	}
	change, err := f.change(flow)
	if err != nil {
		return err
	}
	result, err := trial.Run(flow, gate.ID, change)
	if err != nil {
		return err
	}
	return answer(cmd, result, trialText(gate.ID, result))
}

func trialText(gateID string, result trial.Result) string {
	text := explain.Requirements(result.Requirements)
	for _, note := range result.Notes {
		text += explain.OneLine(note) + "\n"
	}
	if result.MovesTo != "" {
		return text + fmt.Sprintf("The task would move from %s to %s.\n", gateID, result.MovesTo)
	}
	return text + fmt.Sprintf("The task would stay at %s (%s).\n", gateID, result.State)
}

func (f *tryFlags) chooseGate(flows []*workflow.Workflow) (*workflow.Workflow, *workflow.Step, error) {
	var flowIDs []string
	for _, flow := range flows {
		flowIDs = append(flowIDs, flow.ID)
	}
	at := slices.Index(flowIDs, cmp.Or(f.workflowID, flowIDs[0]))
	if at < 0 || f.workflowID == "" && len(flows) > 1 {
		return nil, nil, fmt.Errorf("choose one of the file's workflows with --workflow: %s", strings.Join(flowIDs, ", "))
	}
	flow := flows[at]
	gateIDs := slices.DeleteFunc(flow.StepIDs(), func(id string) bool { return !flow.Step(id).IsGate() })
	switch {
	case len(gateIDs) == 0:
		return nil, nil, fmt.Errorf("%s has no gate, so there is nothing to try", flow.ID)
	case f.gateID == "":
		return flow, flow.FirstGate(), nil
	case !slices.Contains(gateIDs, f.gateID):
		return nil, nil, fmt.Errorf("%s has no gate %q; its gates are %s", flow.ID, f.gateID, strings.Join(gateIDs, ", "))
	}
	return flow, flow.Step(f.gateID), nil
}

func (f *tryFlags) change(flow *workflow.Workflow) (change trial.Change, err error) {
	identify := func(ids []string) (participants []policy.Participant) {
		for _, id := range trimmed(ids) {
			participants = append(participants, trial.Identify(flow, id))
		}
		return participants
	}
	change = trial.Change{
		Paths: f.paths, Labels: f.labels, Members: map[string][]string{},
		Authors: identify(f.authors), Approvals: identify(f.approvals), Rejections: identify(f.rejections),
	}
	for _, reviewer := range identify(f.reviewers) {
		change.Seats = append(change.Seats, policy.Member{Participant: reviewer, Role: policy.Reviewer})
	}
	for _, approver := range identify(f.approvers) {
		change.Seats = append(change.Seats, policy.Member{Participant: approver, Role: policy.Approver})
	}
	for _, entry := range f.members {
		group, people, found := strings.Cut(entry, "=")
		if groups := flow.Groups(); !found || !slices.Contains(groups, group) {
			return change, fmt.Errorf("--member %q must be GROUP=ID,ID, for a group that the workflow names: %s", entry, cmp.Or(strings.Join(groups, ", "), "it names none"))
		}
		change.Members[group] = append(change.Members[group], trimmed(strings.Split(people, ","))...)
	}
	if f.after != "" {
		var ok bool
		if change.Waited, ok = file.ParseDuration(f.after); !ok {
			return change, fmt.Errorf("--after must be a length of time such as 30m, 4h or 2d, but is %q", f.after)
		}
	}
	return change, nil
}

// trimmed drops the spaces around each id, and the ids that are empty.
func trimmed(ids []string) (kept []string) {
	for _, id := range ids {
		if id = strings.TrimSpace(id); id != "" {
			kept = append(kept, id)
		}
	}
	return kept
}
