package main

// What the Go tool builds.

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	module         = "github.com/pipsdice/pips"
	enginePackage  = module + "/cmd/pips-wasm"
	programPackage = module + "/cmd/pips"
)

// Inlining adds much to the download and little speed, so only the arithmetic keeps it.
var engineFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w",
	"-gcflags=all=-l", "-gcflags=math/...=",
}

// A target is the environment that picks a platform. The nil target is this machine.
type target []string

var browser = target{"GOOS=js", "GOARCH=wasm"}

// run returns what the Go tool prints.
func (t target) run(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(append(os.Environ(), "CGO_ENABLED=0"), t...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s failed (%w); this command needs Go, and runs in a checkout of pips", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// An engine is the WebAssembly module, the script that starts it, and their licences.
type engine struct{ module, loader, notices []byte }

func buildEngine() (e engine, err error) {
	scratch, err := os.MkdirTemp("", "pips-site")
	if err != nil {
		return e, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, moduleFile)
	if _, err := browser.run(append(append([]string{"build", "-o", built}, engineFlags...), enginePackage)...); err != nil {
		return e, err
	}
	goroot, err := browser.run("env", "GOROOT")
	if err != nil {
		return e, err
	}
	var failed [3]error
	e.module, failed[0] = os.ReadFile(built)
	e.loader, failed[1] = os.ReadFile(filepath.Join(goroot, "lib", "wasm", loaderFile))
	e.notices, failed[2] = browser.notices(enginePackage)
	if err := errors.Join(failed[:]...); err != nil {
		return e, err
	}
	e.module, err = joinSegments(e.module)
	return e, err
}

// buildProgram embeds the notices through an overlay, which leaves the checkout as it is.
func buildProgram(file, platform string, app fs.FS) error {
	var t target
	if system, processor, found := strings.Cut(platform, "/"); found {
		t = target{"GOOS=" + system, "GOARCH=" + processor}
	} else if platform != "" {
		return fmt.Errorf("-for cannot be %q; give OS/ARCH, such as windows/amd64", platform)
	}
	ofApp, err := fs.ReadFile(app, noticesFile)
	if err != nil {
		return err
	}
	ofGo, err := t.notices(programPackage)
	if err != nil {
		return err
	}
	webui, err := t.run("list", "-f", "{{.Dir}}", module+"/internal/webui")
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "pips-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	notices, overlay := filepath.Join(scratch, noticesFile), filepath.Join(scratch, "overlay.json")
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(webui, "dist", noticesFile): notices}})
	if err := errors.Join(err, os.WriteFile(notices, append(ofApp, ofGo...), 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		return err
	}
	_, err = t.run("build", "-trimpath", "-overlay", overlay, "-o", file, programPackage)
	return err
}
