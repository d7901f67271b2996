//go:build unix && !linux

package sandbox

import (
	"os"
	"syscall"
)

func executable() (string, error) { return os.Executable() }

// In a group of its own the child gets no Ctrl-C, which is the parent's to act on.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// confine leaves memory to watchMemory: macOS has no limit that can be relied on.
func confine(uint64) error { return nil }
