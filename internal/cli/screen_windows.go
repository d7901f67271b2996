package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapeCodes asks the console to obey escape codes, and reports whether it will.
func enableEscapeCodes(f *os.File) bool {
	console := windows.Handle(f.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
