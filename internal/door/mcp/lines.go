package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/lazy"
)

const (
	// maxLineBytes leaves room for a form past its own limit to be refused by name.
	maxLineBytes = 4 * form.MaxBytes
	// tailBytes is how much of the end of a longer line is kept, since some hosts put the id last.
	tailBytes = 256
)

var idAtEnd = lazy.Pattern(`"id"\s*:\s*(-?\d+|"[\w.:-]*")\s*}\s*$`)

// soundLines is the input without the lines that are no message. The SDK would end
// the session at such a line, so this answers it with an error instead.
type soundLines struct {
	in      *bufio.Reader
	out     io.Writer
	ended   func() // This is called at the end of the input, which the SDK tells no call that is under way.
	pending bytes.Buffer
}

func (s *soundLines) Read(buffer []byte) (int, error) {
	for s.pending.Len() == 0 {
		line, tail, err := s.readLine()
		if err != nil {
			s.ended()
			return 0, err
		}
		s.check(line, tail)
	}
	return s.pending.Read(buffer)
}

// readLine returns a tail only for a line that is too long, of which it keeps just the start.
func (s *soundLines) readLine() (line, tail []byte, err error) {
	for more := true; more; {
		var part []byte
		part, more, err = s.in.ReadLine()
		switch {
		case err != nil && line == nil:
			return nil, nil, err
		case tail == nil && len(line)+len(part) <= maxLineBytes:
			line = append(line, part...)
		default:
			tail = append(tail, part...)
			tail = tail[max(len(tail)-tailBytes, 0):]
		}
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), tail, nil
}

func (s *soundLines) check(line, tail []byte) {
	switch {
	case tail != nil:
		s.refuse(line, tail, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is longer than the limit of %d MiB; send a smaller form", maxLineBytes>>20))
	case len(line) == 0:
	case !json.Valid(line):
		s.refuse(line, nil, jsonrpc.CodeParseError, "the line is not JSON; send one JSON-RPC message a line")
	case line[0] == '[':
		s.checkBatch(line)
	default:
		s.checkMessage(line)
	}
}

func (s *soundLines) checkMessage(message []byte) {
	if _, err := jsonrpc.DecodeMessage(message); err != nil {
		s.refuse(message, nil, jsonrpc.CodeInvalidRequest, "that is no JSON-RPC message: "+err.Error())
		return
	}
	s.pass(message)
}

// checkBatch passes a batch on whole if it is all calls with ids of their own, which is what the SDK can take.
func (s *soundLines) checkBatch(line []byte) {
	members := gjson.ParseBytes(line).Array()
	calls := map[jsonrpc.ID]bool{}
	for _, member := range members {
		message, _ := jsonrpc.DecodeMessage([]byte(member.Raw))
		if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() {
			calls[request.ID] = true
		}
	}
	switch {
	case len(members) == 0:
		s.checkMessage(line)
	case len(calls) == len(members):
		s.pass(line)
	default:
		for _, member := range members {
			s.checkMessage([]byte(member.Raw))
		}
	}
}

func (s *soundLines) pass(message []byte) {
	s.pending.Write(message)
	s.pending.WriteByte('\n')
}

// refuse names the request if its id can be found, so that the host does not wait for it.
func (s *soundLines) refuse(line, tail []byte, code int64, message string) {
	var id any
	given := gjson.GetBytes(line, "id")
	if found := idAtEnd().FindSubmatch(tail); found != nil && !given.Exists() {
		given = gjson.ParseBytes(found[1])
	}
	if isID := given.Type == gjson.Number || given.Type == gjson.String; isID && json.Valid([]byte(given.Raw)) {
		id = json.RawMessage(given.Raw)
	}
	reply := map[string]any{"jsonrpc": "2.0", "id": id, "error": jsonrpc.Error{Code: code, Message: message}}
	_ = json.NewEncoder(s.out).Encode(reply) // If the host is gone, the input ends too.
}

// sharedOutput keeps the SDK's lines and those of soundLines apart. Each is one write.
type sharedOutput struct {
	mutex sync.Mutex
	out   io.Writer
}

func (o *sharedOutput) Write(line []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.out.Write(line)
}

func (*sharedOutput) Close() error { return nil }
