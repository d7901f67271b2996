// Package webui holds the built front end. Its source is in web/, and
// "npm run build" there refreshes it.
package webui

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Files is the app, with index.html at its root.
var Files, _ = fs.Sub(dist, "dist") // fails only for a malformed name
