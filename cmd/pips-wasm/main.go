//go:build js && wasm

// Pips-wasm is the API as a WebAssembly module, for the static site. Once it
// runs, JavaScript has a synchronous function:
//
//	pipsHandle(method, url, body) // gives {status, type, body}
//
// Nothing can interrupt a call, so it belongs in a Worker that can be terminated.
package main

import (
	"context"
	"syscall/js"

	"github.com/pipsdice/pips/internal/api"
)

func main() {
	js.Global().Set("pipsHandle", js.FuncOf(handle))
	select {}
}

func handle(_ js.Value, args []js.Value) any {
	text := func(i int) string {
		if i >= len(args) || args[i].Type() != js.TypeString {
			return ""
		}
		return args[i].String()
	}
	response := api.Router{}.Handle(context.Background(), text(0), text(1), text(2))
	return map[string]any{"status": response.Status, "type": response.Type, "body": string(response.Body)}
}
