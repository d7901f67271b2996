package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pips": func() { os.Exit(Main(os.Args[1:])) }})
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"refused": refused, "padded": padded},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command lingers a second under -race
			return nil
		},
	})
}

// refused is "refused STATUS pips ARGS...": the command must end with that
// status, a message, and no result.
func refused(ts *testscript.TestScript, _ bool, args []string) {
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("ended with %v, want exit status %s", err, args[0])
	}
	if ts.ReadFile("stdout") != "" || ts.ReadFile("stderr") == "" {
		ts.Fatalf("want a message on standard error, and nothing on standard output")
	}
}

// padded is "padded FILE SIZE TEXT": it writes the text, and spaces up to that many bytes.
func padded(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(args[2]+strings.Repeat(" ", size-len(args[2]))), 0o600))
}

// BenchmarkCommand times the built command from start to exit.
func BenchmarkCommand(b *testing.B) {
	pips := filepath.Join(b.TempDir(), "pips.exe")
	if out, err := exec.Command("go", "build", "-o", pips, "../../cmd/pips").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	b.Chdir(b.TempDir())
	if err := os.WriteFile("one-line.dice", []byte(`output("Ability", 4d6dl1)`), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, args := range [][]string{{"roll", "1d20"}, {"odds", "1d6!p"}, {"odds", "1000d6"}, {"run", "one-line.dice"}} {
		b.Run(args[0]+" "+args[1], func(b *testing.B) {
			for b.Loop() {
				if err := exec.Command(pips, args...).Run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
