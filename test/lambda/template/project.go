package template

import (
	"errors"
	"io/fs"
	"path/filepath"

	"quorate/test/testenv"
)

// WatchSources is for a test that has the go command read the functions' code.
// go test repeats a cached result unless a file that the test itself looked at has changed.
func WatchSources() (err error) {
	for _, sources := range []string{"functions", "internal"} {
		err = errors.Join(err, filepath.WalkDir(testenv.InProject(sources), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	return err
}
