package greet

import "testing"

func TestHello(t *testing.T) {
	if got := Hello("world"); got != "Hello, world" {
		t.Errorf("got %q", got)
	}
}
