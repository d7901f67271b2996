package api

import (
	"context"
	"testing"

	"github.com/pipsdice/pips/internal/report"
	"github.com/pipsdice/pips/internal/service"
)

func TestLengthOfAnAnswer(t *testing.T) {
	for memory, most := range map[int64]int{8 << 20: 1 << 20, 4 << 30: 64 << 20} {
		for size, want := range map[int]int{most: 200, most + 1: 422} {
			router := Router{service.Limits{Memory: memory}, func(context.Context, service.RunRequest, service.Limits, report.Options) ([]byte, error) {
				return make([]byte, size), nil
			}}
			if got := ask(t.Context(), router, "POST run {}").Status; got != want {
				t.Errorf("%d bytes within %d: status %d, want %d", size, memory, got, want)
			}
		}
	}
}
