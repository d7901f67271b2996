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
