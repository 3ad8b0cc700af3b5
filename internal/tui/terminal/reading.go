package terminal

import (
	"bytes"
	"io"
	"runtime"

	"github.com/parley/parley/internal/tui/keys"
)

// startReading feeds t.input from a goroutine until stopReading is called.
func (t *Terminal) startReading() error {
	reader, err := newInput(t.In)
	if err != nil {
		return err
	}
	t.reader = reader
	t.input = make(chan []byte, 16)
	go pump(decoded(reader), t.input)
	return nil
}

// stopReading counts what has been read but not delivered as missed, since nothing can give it back to the terminal.
func (t *Terminal) stopReading() {
	t.reader.cancel()
	for data := range t.input {
		t.miss(t.decoder.Feed(data))
	}
	t.reader.close()
	t.reader = nil
}

func (t *Terminal) miss(events []keys.Event) { t.missed = append(t.missed, events...) }

// pump sends what it reads to input, which it closes when reading fails or is cancelled.
func pump(reader io.Reader, input chan<- []byte) {
	defer close(input)
	buffer := make([]byte, 32<<10)
	for {
		size, err := reader.Read(buffer)
		if err != nil {
			return
		}
		input <- bytes.Clone(buffer[:size])
		// Run then takes the key on this thread. Otherwise it would wait for another one to wake, while this one sleeps in Read.
		runtime.Gosched()
	}
}
