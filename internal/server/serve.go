package server

// A server's connections, and its end.

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	headerTime     = 10 * time.Second
	transferTime   = 30 * time.Second // to send a request, or to take an answer
	idleTime       = time.Minute
	maxHeader      = 64 << 10
	maxConnections = 1024 // each may hold a body and a short answer
	partingTime    = time.Second
)

// Serve answers on listener until ctx ends. Then it takes no new request, gives
// those under way one time limit to finish, and stops the rest.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	working, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWork()
	var open atomic.Int64
	h := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return working },
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       transferTime,
		IdleTimeout:       idleTime,
		MaxHeaderBytes:    maxHeader,
		ConnState: func(c net.Conn, state http.ConnState) {
			if state == http.StateNew && open.Add(1) > maxConnections {
				_ = c.Close()
			} else if state == http.StateClosed {
				open.Add(-1)
			}
		},
	}
	failed := make(chan error, 1)
	go func() { failed <- h.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	defer time.AfterFunc(s.config.Limits.Timeout, stopWork).Stop()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.config.Limits.Timeout+partingTime)
	defer cancel()
	if h.Shutdown(grace) != nil {
		return h.Close()
	}
	return nil
}
