// Command openapi prints the OpenAPI document, from which docs/openapi.json and the board's types are made.
package main

import (
	"fmt"
	"log"

	"quorate/internal/transport/rest"
)

func main() {
	document, err := rest.OpenAPI()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(document))
}
