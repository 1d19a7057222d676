// Command terminateSessions reads the table's stream, and ends the sessions of those who no longer take part in a task.
package main

import (
	"quorate/internal/transport/function"
)

func main() {
	f := function.ForBackground()
	function.Start(f, function.Stream(f.Followup.SessionReader()))
}
