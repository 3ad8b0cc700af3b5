package store

import (
	"io/fs"
	"os"
	"sync"
)

// KnownHeaders are the headers that the last listing read. The zero value is ready for use.
type KnownHeaders struct {
	mutex sync.Mutex
	byID  map[string]knownHeader
}

// knownHeader is a header, with what its file was like just before it was read.
type knownHeader struct {
	Header
	file fs.FileInfo
}

// WaitingAgain is Waiting for a caller that lists again and again. It reads a header only if its file is new or has changed.
func (s *Store) WaitingAgain(headers *KnownHeaders) []Listed {
	headers.mutex.Lock()
	defer headers.mutex.Unlock()
	earlier := headers.byID
	headers.byID = make(map[string]knownHeader, len(earlier))
	return s.waiting(func(id string) (Header, error) {
		file, err := os.Stat(s.requestPath(id))
		if err != nil {
			return s.Header(id) // This words the error.
		}
		known, isKnown := earlier[id]
		if !isKnown || known.file.Size() != file.Size() || !known.file.ModTime().Equal(file.ModTime()) {
			known.file = file
			known.Header, err = s.Header(id)
		}
		if err == nil {
			headers.byID[id] = known
		}
		return known.Header, err
	})
}
