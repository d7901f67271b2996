// Package toolchain drives the Go tool for the commands that make the static
// site and the release archives.
package toolchain

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Module is the path of this module.
const Module = "github.com/pipsdice/pips"

// A Target is a platform to build for, as GOOS and GOARCH name it.
type Target struct{ OS, Arch string }

func (t Target) String() string { return t.OS + "/" + t.Arch }

// Run returns what the Go tool prints.
func (t Target) Run(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.OS, "GOARCH="+t.Arch), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s failed (%w); this command needs Go, and runs in a checkout of pips", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
