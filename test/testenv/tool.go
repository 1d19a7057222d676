package testenv

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// InProject returns the path of a file or folder of the project.
func InProject(path ...string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(thisFile, "../../..", filepath.Join(path...))
}

// FindTool returns the path of an outside command: the pinned one that make installed, else one on PATH.
func FindTool(name string) (string, error) {
	tools := cmp.Or(os.Getenv("TOOLS"), InProject(".tools"))
	for _, candidate := range []string{filepath.Join(tools, "bin", name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is neither in %s nor on PATH: run make tools", name, tools)
}
