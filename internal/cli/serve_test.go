package cli

import "testing"

func TestAddressStaysOnLoopbackUnlessToldOtherwise(t *testing.T) {
	for text, want := range map[string]string{
		":9000": "127.0.0.1:9000", "0.0.0.0:80": "0.0.0.0:80", "[::1]:0": "[::1]:0", "localhost:1": "localhost:1",
		"": "", "8080": "", "localhost:": "", "localhost:65536": "", "http://localhost:80": "",
	} {
		if got, err := parseAddress(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRangesOfTheFlags(t *testing.T) {
	for flag, values := range map[string]map[string]bool{
		"workers":  {"0": false, "1": true, "10000": true, "10001": false},
		"queue":    {"-1": false, "0": true, "10000": true, "10001": false},
		"max-body": {"1048575B": false, "1MiB": true},
	} {
		for value, taken := range values {
			if err := newServe().Flags().Set(flag, value); (err == nil) != taken {
				t.Errorf("--%s %s: %v", flag, value, err)
			}
		}
	}
}
