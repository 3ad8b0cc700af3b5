package host

import (
	"cmp"
	"slices"
	"time"

	"github.com/parley/parley/internal/surface/flat"
)

// defaultSlice suits a client of which nothing is known, since many drop a call after a minute.
const defaultSlice = 50 * time.Second

// mcpClient is how a host behaves over MCP. It is zero if that is not known.
type mcpClient struct {
	names         []string      // The host sends one of these as clientInfo.name.
	slice         time.Duration // This is safely less than the time at which the host drops a call.
	needsProgress bool          // A call lasts that long only while progress is reported.
	resultBytes   int           // This is safely less than the size at which the host cuts a result.
	resultLines   int
	// configure puts in the limits that the host's config sets. It may be nil.
	configure func(*Client, Options)
	dialog    flat.Style
	waking    Waking
}

// Client is what the MCP server needs to know of its caller.
type Client struct {
	Name  string        // Name tells the person who is asking.
	Slice time.Duration // Slice is how long one call may wait.
	// ResultBytes and ResultLines bound the text that the host passes on whole. Each is zero if it is not known.
	ResultBytes, ResultLines int
	Dialog                   flat.Style
	Waking
}

// OfClient describes the MCP client that introduced itself by clientName, for the folders
// that opts name. sendsProgress says whether the call came with a progress token.
func OfClient(clientName string, sendsProgress bool, opts Options) Client {
	for _, host := range registered {
		if slices.Contains(host.client.names, clientName) {
			return host.Client(sendsProgress, opts)
		}
	}
	return Client{Name: cmp.Or(clientName, "an agent"), Slice: defaultSlice}
}

// Client describes the host as a caller.
func (h Host) Client(sendsProgress bool, opts Options) Client {
	client := Client{
		Name:        h.DisplayName,
		Slice:       h.client.slice,
		ResultBytes: h.client.resultBytes,
		ResultLines: h.client.resultLines,
		Dialog:      h.client.dialog,
		Waking:      h.client.waking,
	}
	if h.client.needsProgress && !sendsProgress {
		client.Slice = defaultSlice
	}
	if h.client.configure != nil {
		h.client.configure(&client, opts)
	}
	return client
}
