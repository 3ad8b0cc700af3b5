package host

import (
	"cmp"
	"time"
)

// defaultSlice suits a client of which nothing is known, since many drop a call after a minute.
const defaultSlice = 50 * time.Second

// mcpClient is how a host behaves over MCP. It is zero if that is not known.
type mcpClient struct {
	name          string        // The host sends this as clientInfo.name.
	slice         time.Duration // This is safely less than the time at which the host drops a call.
	needsProgress bool          // A call lasts that long only while progress is reported.
}

// Client is what the MCP server needs to know of its caller.
type Client struct {
	Name  string        // Name tells the person who is asking.
	Slice time.Duration // Slice is how long one call may wait.
}

// OfClient describes the MCP client that introduced itself by clientName.
// sendsProgress says whether the call came with a progress token.
func OfClient(clientName string, sendsProgress bool) Client {
	for _, host := range registered {
		if clientName == "" || host.client.name != clientName {
			continue
		}
		if host.client.needsProgress && !sendsProgress {
			return Client{Name: host.DisplayName, Slice: defaultSlice}
		}
		return Client{Name: host.DisplayName, Slice: host.client.slice}
	}
	return Client{Name: cmp.Or(clientName, "an agent"), Slice: defaultSlice}
}
