package testkit

import (
	"fmt"
	"math/rand/v2"
	"net"
	"regexp"
	"testing"
)

// FreePort is a port on loopback that nothing had a moment ago. It lies below the ports
// that the system hands out by itself, so that no connection of a parallel test takes it.
func FreePort(t testing.TB) int {
	const lowest, count = 10_000, 20_000
	port := 0
	Until(t, func() bool {
		port = lowest + rand.IntN(count)
		listener, err := net.Listen("tcp4", fmt.Sprint("127.0.0.1:", port))
		return err == nil && listener.Close() == nil
	}, func() string { return "a free port" })
	return port
}

// Pair starts `parley pair` on a terminal, and returns its link.
func (w *World) Pair(width, height int) (pairing *Screen, link string) {
	w.T.Helper()
	pairing = w.OnScreen(width, height, w.ToTerminal(Binary, "pair")).Shows("Waiting...")
	return pairing, regexp.MustCompile(`https://\S+`).FindString(pairing.Text())
}
