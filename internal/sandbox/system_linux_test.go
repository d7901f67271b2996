package sandbox

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pipsdice/pips/internal/service"
)

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func TestChildIsConfinedAndDiesWithItsParent(t *testing.T) {
	if os.Getenv("PIPS_TEST_PARENT") != "" {
		_, err := Run(t.Context(), jobOf(endless, service.Limits{}))
		t.Fatal(err)
	}
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	parent.Env = append(os.Environ(), "PIPS_TEST_PARENT=yes")
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	// running is false for a process that has gone, or is dead and awaits collection.
	running := func(folder string) (yes bool, ppid string) {
		stat, _ := os.ReadFile(folder + "/stat")
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 2 {
			return false, ""
		}
		return fields[0] != "Z", fields[1]
	}
	var child string
	eventually(t, "a child with a limit on its address space", func() bool {
		folders, _ := filepath.Glob("/proc/[0-9]*")
		for _, child = range folders {
			if yes, ppid := running(child); yes && ppid == fmt.Sprint(parent.Process.Pid) {
				limits, _ := os.ReadFile(child + "/limits")
				_, space, found := strings.Cut(string(limits), "Max address space")
				return found && strings.Fields(space)[0] != "unlimited"
			}
		}
		return false
	})
	_ = parent.Process.Kill()
	_ = parent.Wait()
	eventually(t, "the child to die", func() bool { yes, _ := running(child); return !yes })
}

// This is what ends an orphan on systems that send it no signal.
func TestChildEndsWithItsInput(t *testing.T) {
	var job bytes.Buffer
	if err := gob.NewEncoder(&job).Encode(jobOf(endless, service.Limits{}.OrDefaults())); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0], childArgument)
	child.Stdin, child.Env = &job, []string{"GORACE=atexit_sleep_ms=0"}
	if err := child.Run(); child.ProcessState.ExitCode() != exitOrphan {
		t.Errorf("ended with %v, want exit status %d", err, exitOrphan)
	}
}
