package server

import (
	"context"
	"sync"
	"time"
)

// A gate lets so many in at once, and so many more wait their turn.
type gate struct{ inside, present chan struct{} }

func newGate(places, queue int) *gate {
	return &gate{make(chan struct{}, places), make(chan struct{}, places+queue)}
}

func (g *gate) enter(ctx context.Context) bool {
	select {
	case g.present <- struct{}{}:
	default:
		return false
	}
	select {
	case g.inside <- struct{}{}:
		return true
	case <-ctx.Done():
		<-g.present
		return false
	}
}

func (g *gate) leave() {
	<-g.inside
	<-g.present
}

// enter passes all the gates or none, waiting no longer than patience. It is safe to leave twice.
func enter(ctx context.Context, patience time.Duration, gates []*gate) (leave func(), admitted bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	passed := 0
	leave = sync.OnceFunc(func() {
		for _, g := range gates[:passed] {
			g.leave()
		}
	})
	for _, g := range gates {
		if !g.enter(ctx) {
			leave()
			return nil, false
		}
		passed++
	}
	return leave, true
}
