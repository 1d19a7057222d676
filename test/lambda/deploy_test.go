//go:build integration

package lambda_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/test/binary"
	"quorate/test/lambda"
	"quorate/test/testenv"
)

// standIns answer for the two tools. The profile's region is not the environment's.
var standIns = map[string]string{
	"sam": `echo "sam $* in $AWS_DEFAULT_REGION"`,
	"aws": `case "$*" in
		configure*) echo "$PROFILE_REGION" ;;
		apigateway*) echo arn:role ;;
		*TableName*) echo "$STACK_TABLE" ;;
		*Url*) echo "$STACK_URL/" ;;
		*) exit 1 ;;
	esac`,
}

func TestADeployUsesOneRegionAndEndsWithASmokeTest(t *testing.T) {
	stack, _ := deploy(t)
	tools := t.TempDir()
	for name, script := range standIns {
		require.NoError(t, os.WriteFile(filepath.Join(tools, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	}
	shell := binary.Shell{Dir: testenv.InProject(), Env: stack.Env(lambda.Operator)}.With(
		"STAND_INS="+tools, "STACK_URL="+stack.Admin.URL, "STACK_TABLE="+stack.Template.Ref("Table"),
		"AWS_REGION=us-east-1", "AWS_DEFAULT_REGION=", "PROFILE_REGION=eu-west-1")
	run := func(env ...string) binary.Result {
		return shell.With(env...).Script(t, `PATH="$STAND_INS:$PATH" infra/deploy quorate`).Wait()
	}

	whole := run()
	require.Zero(t, whole.Code, whole.Stderr)
	assert.Regexp(t, `Deploying quorate to us-east-1\nsam deploy --region us-east-1 .* in us-east-1\nThe smoke test passed`, whole.Stdout)

	again := run()
	assert.Zero(t, again.Code, again.Stderr)

	broken := run("STACK_URL=" + stack.Admin.URL + "/elsewhere")
	assert.NotZero(t, broken.Code)
	assert.Contains(t, broken.Stderr, "The smoke test failed")

	fromProfile := run("AWS_REGION=", "SMOKE=no")
	assert.Contains(t, fromProfile.Stdout, "--region eu-west-1")
	assert.NotContains(t, fromProfile.Stdout, "smoke test")

	nowhere := run("AWS_REGION=", "PROFILE_REGION=")
	assert.Equal(t, binary.Result{Code: 1, Stderr: "No region is set. Set AWS_REGION, and run make again.\n"}, nowhere)
}
