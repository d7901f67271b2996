//go:build unix

package main

// The README and docs/, followed as a new user would: each page in an empty
// folder, from the top, with a shell and the built program.
//
//   - In a console block, "$ " starts a command, and the lines after it are all
//     that it prints. A line of "…" stands for any lines.
//   - A pips or curl line of an sh or indented block must succeed. So must a
//     command in the first column of a table.
//   - Any other mention of pips in a code span must name a command and flags that exist.
//   - A block after a paragraph that ends in "`name.ext`:" is saved as that file.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// usualAddress is the server in the docs. A test's own server, on a free port, stands in for it.
const usualAddress = "http://127.0.0.1:8080/"

// A reader follows pages.
type reader struct{ bin, server string }

func newReader(t *testing.T) reader {
	r := reader{bin: t.TempDir()}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", r.bin, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	address, stop, err := r.start(t.Context(), r.bin, "pips serve --addr 127.0.0.1:0")
	t.Cleanup(stop)
	if r.server = address; err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the server said %q: %v", address, err)
	}
	return r
}

func (r reader) shell(ctx context.Context, dir, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, []string{"PATH=" + r.bin + ":" + os.Getenv("PATH")}, time.Second
	return cmd
}

// start returns the first line of a command that runs until it is stopped.
func (r reader) start(ctx context.Context, dir, line string) (first string, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := r.shell(ctx, dir, "exec 2>&1 "+line)
	out, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err == nil {
		first, err = bufio.NewReader(out).ReadString('\n')
	}
	return strings.TrimSpace(first), func() { cancel(); _ = cmd.Wait() }, err
}

func (r reader) try(ctx context.Context, dir string, e example) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	line, ready := e.command, ""
	switch {
	case e.file != "":
		return os.WriteFile(filepath.Join(dir, e.file), []byte(e.text), 0o600)
	case e.mention:
		return r.checkNames(ctx, dir, line)
	case strings.HasPrefix(line, "curl "):
		if !strings.Contains(line, usualAddress) || strings.Count(line, "://") != 1 {
			return fmt.Errorf("an example may call only %s", usualAddress)
		}
		line = "curl --silent --show-error --fail" + strings.Replace(line[len("curl"):], usualAddress, r.server, 1)
	case strings.HasPrefix(line, "pips serve"):
		line, ready = line+" --addr 127.0.0.1:0", "http://127.0.0.1:" // the last --addr wins
	case strings.Contains(line, "--watch"):
		ready = "watching"
	}
	if ready != "" {
		first, stop, err := r.start(ctx, dir, line)
		stop()
		if err != nil || !strings.Contains(first, ready) {
			return errors.Join(fmt.Errorf("it began with %q", first), err)
		}
		return nil
	}
	out, err := r.shell(ctx, dir, line).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+e.text), "\n…\n", `\n(?:.*\n)+`)
	if e.text != "" && !regexp.MustCompile(`\A`+pattern+`\z`).MatchString("\n"+string(out)) {
		return fmt.Errorf("it printed\n%sand the page has\n%s", out, e.text)
	}
	return nil
}

var flagName = regexp.MustCompile(`\B--[a-z][a-z-]*`)

// checkNames looks a mention up in the help.
func (r reader) checkNames(ctx context.Context, dir, line string) error {
	help, err := r.shell(ctx, dir, "pips help "+strings.Fields(line)[1]).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, help)
	}
	for _, flag := range flagName.FindAllString(line, -1) {
		if !regexp.MustCompile(flag + `\s`).Match(help) {
			return fmt.Errorf("its help has no %s", flag)
		}
	}
	return nil
}

func (r reader) follow(t *testing.T, p page) (faults []string) {
	dir := t.TempDir()
	for _, e := range p.examples {
		if _, err := exec.LookPath("curl"); err != nil && strings.HasPrefix(e.command, "curl ") {
			t.Logf("not run, for want of curl: %s", e.command)
		} else if err := r.try(t.Context(), dir, e); err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", e.command, err))
		}
	}
	return faults
}

func TestExamples(t *testing.T) {
	r, shown := newReader(t), 0
	for name, p := range manual(t) {
		for _, e := range p.examples {
			if e.command != "" && e.text != "" {
				shown++
			}
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Logf("%d examples", len(p.examples))
			for _, fault := range r.follow(t, p) {
				t.Error(fault)
			}
		})
	}
	if shown < 6 {
		t.Errorf("found only %d commands with their output", shown)
	}

	t.Run("a wrong page fails", func(t *testing.T) {
		const roll = "```console\n$ pips roll '2x 1d6' --rolls 2,5\n"
		for source, want := range map[string]string{
			"```console\n$ pips roll 1d6 --rolls 2\n1d6 (2) = 3\n```":          "it printed",
			roll + "1d6 (2) = 2\n```":                                          "it printed",
			roll + "…\n1d6 (6) = 6\n…\n```":                                    "it printed",
			"```sh\npips odds 2d6 --at-lest 3\n```":                            "--at-lest",
			"    pips odds '2d6 d8'":                                           "exit status",
			"| Command |\n|---|\n| `pips run none.dice` |":                     "none.dice",
			"See `pips simulate`.":                                             "simulate",
			"See `pips sim --rounds N`.":                                       "no --rounds",
			"```sh\npips serve --threads 2\n```":                               "--threads",
			"In `a.dice`:\n\n    fail('saved')\n\n```sh\npips run a.dice\n```": "saved",
		} {
			if faults := r.follow(t, readPage([]byte(source))); len(faults) != 1 || !strings.Contains(faults[0], want) {
				t.Errorf("%s\ngave %q, want one fault with %q", source, faults, want)
			}
		}
	})
}
