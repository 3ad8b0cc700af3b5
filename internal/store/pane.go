package store

import "strings"

// Socket is the path by which the pane's server is reached.
func (p Pane) Socket() string {
	socket, _ := p.server()
	return socket
}

// ServerPID tells the pane's server from a later one on the same socket.
func (p Pane) ServerPID() string {
	_, pid := p.server()
	return pid
}

// server counts from the end, since the socket's path may hold commas.
func (p Pane) server() (socket, pid string) {
	parts := strings.Split(p.Server, ",")
	if len(parts) < 3 {
		return "", ""
	}
	return strings.Join(parts[:len(parts)-2], ","), parts[len(parts)-2]
}
