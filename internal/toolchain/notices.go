package toolchain

// Licence notices, read from the sources that the build itself used.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-.](txt|md|mit|apache|bsd))?$`)

// Notices returns the licences of Go and of every module that is compiled into a program.
func (t Target) Notices(program string) ([]byte, error) {
	toolchain, err := t.Run("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := t.Run("list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	version, goroot, _ := strings.Cut(toolchain, "\n")
	all, err := noticeOf(version, goroot, filepath.Dir(goroot), "/usr/share/licenses/go", "/usr/share/licenses/golang")
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n"))) {
		if name, dir, found := strings.Cut(line, "\t"); found {
			notice, err := noticeOf(strings.TrimSpace(name), dir)
			if err != nil {
				return nil, err
			}
			all = append(all, notice...)
		}
	}
	return all, nil
}

// noticeOf reads the first folder that has a licence: packagers of Go move theirs.
func noticeOf(name string, dirs ...string) ([]byte, error) {
	for _, dir := range dirs {
		var texts []byte
		entries, _ := os.ReadDir(dir) // a folder that is not there has no licence
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			texts = fmt.Appendf(texts, "\n%s\n", strings.TrimSpace(string(text)))
		}
		if texts != nil {
			return fmt.Appendf(nil, "\n%s\n%s\n%s", strings.Repeat("-", 72), name, texts), nil
		}
	}
	return nil, fmt.Errorf("%s has no licence file in %s, and cannot be shipped without one", name, dirs[0])
}
