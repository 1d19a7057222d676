// Command recordDecision records a verdict, and in the same commit moves the task if that makes a quorum.
package main

import (
	"quorate/internal/transport/function"
	"quorate/internal/transport/rest"
)

func main() {
	f := function.ForRequests()
	function.Start(f, function.Gateway(rest.Handler(f.Service, rest.RecordDecision)))
}
