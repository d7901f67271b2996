// Pips-site makes the static site: the web app, with the API as WebAssembly.
// It needs Go alone, and runs from a checkout:
//
//	go run ./cmd/pips-site DIR
//
// It also builds a pips program to hand to others, with the licence notices of
// all that is compiled into it:
//
//	go run ./cmd/pips-site -program FILE [-for OS/ARCH]
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/pipsdice/pips/internal/webui"
)

func main() {
	program := flag.String("program", "", "build the pips program as `FILE`, with its notices, and no site")
	platform := flag.String("for", "", "build that program for `OS/ARCH`, such as windows/amd64")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/pips-site DIR\n       go run ./cmd/pips-site -program FILE [-for OS/ARCH]")
		flag.PrintDefaults()
	}
	flag.Parse()

	var err error
	switch {
	case *program != "" && flag.NArg() == 0:
		err = buildProgram(*program, *platform, webui.Files)
	case *program == "" && *platform == "" && flag.NArg() == 1 && flag.Arg(0) != "":
		err = makeSite(flag.Arg(0))
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pips-site:", err)
		os.Exit(1)
	}
}

func makeSite(dir string) error {
	if _, err := earlierFiles(dir); err != nil { // before the slow part
		return err
	}
	e, err := buildEngine()
	if err != nil {
		return err
	}
	s, err := assemble(webui.Files, e)
	if err != nil {
		return err
	}
	engineSize, all := gzippedSize(e.module), 0
	for _, content := range s {
		all += gzippedSize(content)
	}
	fmt.Printf("%s is %.2f MB gzipped, and the whole site %.2f MB\n", moduleFile, float64(engineSize)/1e6, float64(all)/1e6)
	if err := checkSize(engineSize); err != nil {
		return err
	}
	return s.write(dir)
}
