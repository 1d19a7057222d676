//go:build integration && unix

// Command serve runs a Gitea for the board's tests. It prints its address and its users' password, and ends when its input does.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"quorate/test/testenv/giteatest"
)

func main() {
	server, err := giteatest.Shared()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.URL, giteatest.Password)
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		log.Fatal(err)
	}
}
