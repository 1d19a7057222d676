package policy_test

import (
	"testing"

	"quorate/internal/policy"

	"github.com/stretchr/testify/assert"
)

func TestAConditionThatComesToHoldAddsNothingWhileEveryPartUnderItIsSkipped(t *testing.T) {
	skipped := policy.Result{Requirement: &policy.Requirement{}, Skipped: true}
	opened := skipped
	opened.Parts = []policy.Result{skipped}
	assert.Nil(t, opened.AddedSince(&skipped))

	opened.Skipped = false
	assert.Same(t, opened.Requirement, opened.AddedSince(&skipped))
}
