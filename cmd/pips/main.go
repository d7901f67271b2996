// Pips gives the exact odds of a dice rule, and rolls it. Run "pips help".
package main

import (
	"os"

	"github.com/pipsdice/pips/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
