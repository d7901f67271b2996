package server

import (
	"bufio"
	"context"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A pipeListener has no socket, so its server can run on a test's own clock.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if c, open := <-l; open {
		return c, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func overPipes(t *testing.T, test func(t *testing.T, dial func() net.Conn)) {
	synctest.Test(t, func(t *testing.T) {
		listener, s := make(pipeListener), newServer(t, nil)
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error)
		go func() { served <- s.Serve(ctx, listener) }()
		t.Cleanup(func() { stop(); <-served })
		test(t, func() net.Conn {
			client, server := net.Pipe()
			t.Cleanup(func() { client.Close() })
			listener <- server
			synctest.Wait()
			return client
		})
	})
}

// exchange sends text, and says whether a 200 comes back.
func exchange(c net.Conn, text string) bool {
	go func() { _, _ = io.WriteString(c, text) }()
	status, _ := bufio.NewReader(c).ReadString('\n')
	return strings.Contains(status, " 200 ")
}

const (
	healthStart = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
	health      = healthStart + "\r\n"
)

func TestNumberOfConnections(t *testing.T) {
	overPipes(t, func(t *testing.T, dial func() net.Conn) {
		for range 1023 {
			dial()
		}
		if last, extra := dial(), dial(); !exchange(last, health) || exchange(extra, health) {
			t.Error("want an answer on connection 1,024, and none on the next")
		}
	})
}

func TestLengthOfHeaders(t *testing.T) {
	overPipes(t, func(t *testing.T, dial func() net.Conn) {
		const most = 68 << 10 // net/http adds 4 KiB to what it is told
		for size, want := range map[int]bool{most: true, most + 1: false} {
			if got := exchange(dial(), healthStart+"A: "+strings.Repeat("a", size-len(health)-5)+"\r\n\r\n"); got != want {
				t.Errorf("%d bytes: answered is %t", size, got)
			}
		}
	})
}

func TestSlowClients(t *testing.T) {
	const explain = "POST /api/v1/explain HTTP/1.1\r\nHost: localhost\r\nContent-Length: 22\r\n\r\n"
	const body = `{"expressions":["d6"]}`
	for name, c := range map[string]struct {
		most          time.Duration
		before, after string
	}{
		"headers": {10 * time.Second, healthStart, "\r\n"},
		"request": {30 * time.Second, explain, body},
		"answer":  {30 * time.Second, explain + body, ""},
		"idle":    {time.Minute, health, health},
	} {
		overPipes(t, func(t *testing.T, dial func() net.Conn) {
			for pause, want := range map[time.Duration]bool{c.most - time.Millisecond: true, c.most + time.Millisecond: false} {
				client := dial()
				if name == "idle" {
					exchange(client, c.before)
				} else if _, err := io.WriteString(client, c.before); err != nil {
					t.Fatal(err)
				}
				time.Sleep(pause)
				if got := exchange(client, c.after); got != want {
					t.Errorf("%s, after %v: answered is %t", name, pause, got)
				}
			}
		})
	}
}
