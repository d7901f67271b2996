package main

// Writing the site, without harm to anything else.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// recordFile lists the files that this command wrote, which alone it may replace or remove.
const recordFile = ".pips-site"

// earlierFiles returns the record of the site in dir. It refuses a folder that has other things and no record.
func earlierFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	record, err := fs.ReadFile(os.DirFS(dir), recordFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds files that pips-site did not make; name a new or empty folder", dir)
	}
	return strings.FieldsFunc(string(record), func(r rune) bool { return r == '\n' || r == '\r' }), err
}

// write leaves alone what was added to an earlier site, such as a CNAME or a .git.
func (s site) write(dir string) error {
	earlier, err := earlierFiles(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // no link or record can lead out of it
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range s.names() {
		if _, err := root.Lstat(name); err == nil && !slices.Contains(earlier, name) {
			return fmt.Errorf("%s in %s was not made by pips-site; move it away", name, dir)
		}
	}
	for _, name := range earlier {
		if _, kept := s[name]; kept {
			continue
		}
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// The record goes first, so that a run that is cut short can be repeated.
	if err := root.WriteFile(recordFile, []byte(strings.Join(s.names(), "\n")+"\n"), 0o666); err != nil {
		return err
	}
	for _, name := range s.names() {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, s[name], 0o666)); err != nil {
			return err
		}
	}
	return nil
}
