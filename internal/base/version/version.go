// Package version says which build this is.
package version

import "runtime/debug"

// release is set by the linker.
var release string

// String returns the version of this build. Without one from the linker, it is what Go noted of the commit.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
