//go:build integration

package lambda

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"quorate/test/lambda/template"
	"quorate/test/testenv"
)

var binaries = sync.OnceValues(build)

// build makes the binaries for this machine's architecture, in a folder that lasts, so that a second run links nothing.
func build() (folder string, err error) {
	folder = testenv.InProject("build", "test")
	lock := flock.New(filepath.Join(folder, "lock"))
	if err := errors.Join(template.WatchSources(), os.MkdirAll(folder, 0o755), lock.Lock()); err != nil {
		return "", err
	}
	defer lock.Close()
	command := exec.Command("go", "build", "-buildvcs=false", "-tags", "lambda.norpc", "-ldflags", "-s -w", "-o", folder+"/", "./functions/...")
	command.Dir = testenv.InProject()
	if said, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the functions: %w\n%s", err, said)
	}
	return folder, nil
}
