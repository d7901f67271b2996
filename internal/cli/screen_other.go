//go:build !windows

package cli

import "os"

func enableEscapeCodes(*os.File) bool { return true }
