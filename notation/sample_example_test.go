package notation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pipsdice/pips/notation"
)

func ExampleSample() {
	e, err := notation.Parse("2d6", notation.Standard)
	if err != nil {
		log.Fatal(err)
	}
	estimates, err := notation.Sample(context.Background(), notation.SampleOptions{Trials: 100_000, Seed: 1}, e)
	if err != nil {
		log.Fatal(err)
	}
	s := estimates[0]
	fmt.Printf("mean about %.1f, standard error %.3f, mode %s\n", s.Mean, s.StandardError, s.Mode.RatString())
	// Output: mean about 7.0, standard error 0.008, mode 7
}
