//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestWatch(t *testing.T) {
	t.Chdir(t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	await := func(file, text string) {
		t.Helper()
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
			if data, _ := os.ReadFile(file); strings.Contains(string(data), text) {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("%s holds %q, want %q", file, data, text)
			}
		}
	}
	source := filepath.Join("rules", "a.dice")
	save := func(path, text string) {
		must(os.MkdirAll("rules", 0o700))
		must(os.WriteFile(path, []byte(text), 0o600))
	}

	save(source, `output("first", 2)`)
	log, err := os.Create("log")
	must(err)
	defer log.Close()
	pips := exec.CommandContext(t.Context(), "pips", "run", source, "--watch", "-o", "out.txt")
	pips.Stderr = log
	must(pips.Start())
	await("out.txt", "first")

	save(source, "x = ?")
	await("log", "a.dice:1:5")
	await("out.txt", "first")

	for _, title := range []string{"renamed", "again"} {
		save(source+"~", `output("`+title+`", 2)`)
		must(os.Rename(source+"~", source))
		await("out.txt", title)
	}

	save(source, "for i in range(2000000000):\n  for j in range(2000000000):\n    pass")
	time.Sleep(4 * settleTime) // so that the next save finds it running
	save(source, `output("mended", 2)`)
	await("out.txt", "mended")

	must(os.RemoveAll("rules"))
	await("log", "no such file")
	save(source, `output("back", 2)`)
	await("out.txt", "back")

	must(pips.Process.Signal(syscall.SIGTERM))
	if err := pips.Wait(); pips.ProcessState.ExitCode() != exitSignal+int(syscall.SIGTERM) {
		t.Errorf("ended with %v", err)
	}
}
