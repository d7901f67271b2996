package cli

// The files that "pips run" reads.

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pipsdice/pips/internal/literate"
	"github.com/pipsdice/pips/internal/problem"
	"github.com/pipsdice/pips/internal/service"
	"github.com/pipsdice/pips/notation"
)

const stdinPath = "-"

func sourceName(path string) string {
	if path == stdinPath {
		return service.StandardInput
	}
	return path
}

// readSource reads just past the limit of size, so that an endless stream is refused too.
func readSource(path string) (string, error) {
	file := os.Stdin
	if path != stdinPath {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", unreadable(path, err)
		}
		defer file.Close()
	} else if screenOf(file).terminal {
		fmt.Fprintln(os.Stderr, "Type a script, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	data, err := io.ReadAll(io.LimitReader(file, literate.MaxSource+1))
	if err != nil {
		return "", unreadable(path, err)
	}
	return string(data), literate.CheckSize(sourceName(path), len(data))
}

func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	reason, hint := err.Error(), "check the file and its permissions"
	if errors.Is(err, fs.ErrNotExist) {
		reason, hint = "there is no such file", missingHint(path)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		reason, hint = "it is a folder", "name the files in it, as in "+filepath.Join(path, "*.dice")
	}
	return &problem.Error{Message: fmt.Sprintf("cannot read %s: %s", sourceName(path), reason), Hint: hint}
}

func missingHint(path string) string {
	if _, err := notation.Parse(path, ""); err == nil {
		return fmt.Sprintf("for the odds of an expression, try pips odds '%s'", path)
	}
	folder, name := filepath.Split(path)
	entries, _ := os.ReadDir(folder + ".") // a folder that cannot be read has no names to offer
	var names []string
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension != "" && entry.Name() == name+extension {
			return fmt.Sprintf("did you mean %s?", path+extension)
		}
		names = append(names, entry.Name())
	}
	if nearest := problem.Nearest(name, names); nearest != "" {
		return fmt.Sprintf("did you mean %s?", folder+nearest)
	}
	return "check its name and folder"
}

// overwrites reports whether output and source are one regular file, under any names.
func overwrites(output, source string) bool {
	stat := func(path string, stream *os.File) (fs.FileInfo, error) {
		if path == "" || path == stdinPath {
			return stream.Stat()
		}
		return os.Stat(path)
	}
	to, err := stat(output, os.Stdout)
	if err != nil || !to.Mode().IsRegular() {
		return false
	}
	from, err := stat(source, os.Stdin)
	return err == nil && os.SameFile(from, to)
}
