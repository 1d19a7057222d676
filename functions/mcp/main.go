// Command mcp serves the tools that agents call.
package main

import (
	"quorate/internal/transport/function"
	"quorate/internal/transport/mcpserver"
)

func main() {
	f := function.ForRequests()
	function.Start(f, function.Gateway(f.SavingKeyUses(mcpserver.Handler(f.Service))))
}
