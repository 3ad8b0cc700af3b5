package terminal

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/parley/parley/internal/tui/keys"
)

// A sentence is over when nothing has come for sentenceRest. A paste, which marks its own end, is given up after pasteRest.
const (
	sentenceRest = 400 * time.Millisecond
	pasteRest    = 3 * time.Second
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

// takeRunOn reads the rest of a sentence or a paste that has begun. Otherwise a shell would run that rest.
func (t *Terminal) takeRunOn() {
	hasText := slices.ContainsFunc(t.missed, func(event keys.Event) bool { return event.Text != "" })
	if !hasText && !t.endedByLetter && !t.decoder.InPaste() {
		return
	}
	if err := t.startReading(); err == nil {
		t.missUntilRest()
		t.stopReading()
	}
	t.miss(t.decoder.EndPaste())
}

// missUntilRest also ends with Ctrl+C, and after LongestStay.
func (t *Terminal) missUntilRest() {
	tooLong := time.After(LongestStay)
	for {
		rest := sentenceRest
		if t.decoder.InPaste() {
			rest = pasteRest
		}
		select {
		case data, open := <-t.input:
			events := t.decoder.Feed(data)
			t.miss(events)
			if !open || slices.ContainsFunc(events, func(event keys.Event) bool { return event.Name == "ctrl+c" }) {
				return
			}
		case <-time.After(rest):
			return
		case <-tooLong:
			return
		}
	}
}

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
