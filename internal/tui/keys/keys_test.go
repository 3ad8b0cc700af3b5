package keys_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/tui/keys"
)

func TestDecodingHoweverTheInputIsSplit(t *testing.T) {
	for input, want := range map[string]string{
		"aN \r\n\t\x7f\x03\x1f":                                  "a N space enter ctrl+j tab backspace ctrl+c ctrl+_",
		"\x1b[A\x1bOB\x1b[Z\x1b[6~\x1b[1;2B":                     "up down shift+tab pgdown shift+down",
		"\x1b\r\x1b[13;2u\x1b[27;2;13~":                          "alt+enter shift+enter shift+enter",
		"\x1b[1;1:1B\x1b[1;1:3B\x1b[57414u":                      "down enter",
		"\x1b[114:82;2u\x1b[27;2;82~\x1b[97u":                    "R R a",
		"\x1b[99;5u\x1b[13;129u":                                 "ctrl+c enter",
		"\x1b[1089::99;5u\x1b[1080::98;3u":                       "ctrl+c alt+b",
		"\x1b[99::105;5u\x1b[1089:1057:99;5u":                    "ctrl+c ctrl+c",
		"語\x1b\x1b":                                              "語 esc esc",
		"a\x1bP>|XTerm(379)\x1b\\b\x1bP":                         "a b alt+shift+p",
		"\x1b[200~1\r\n\x1b[A\t\x1b[201~x":                       "paste(1\n\x1b[A\t) x",
		"\x1b[<0;3;2M\x1b[<0;3;2m\x1b[<65;1;1M\x1b[?62;4c\x1b[I": "click wheeldown",
	} {
		for size := 1; size <= len(input); size++ {
			var decoder keys.Decoder
			var events []keys.Event
			for at := 0; at < len(input); at += size {
				events = append(events, decoder.Feed([]byte(input[at:min(at+size, len(input))]))...)
			}
			var names []string
			for _, event := range append(events, decoder.Flush()...) {
				if event.Name == keys.Paste {
					event.Name += "(" + event.Text + ")"
				}
				names = append(names, event.Name)
			}
			if got := strings.Join(names, " "); got != want {
				t.Errorf("%q in parts of %d: got %q, want %q", input, size, got, want)
			}
		}
	}
}

func TestCtrlCLeavesAnUnfinishedPaste(t *testing.T) {
	for _, ctrlC := range []string{"\x03", "\x1b[99;5u", "\x1b[99;133u", "\x1b[1089::99;5u", "\x1b[27;5;99~"} {
		var decoder keys.Decoder
		decoder.Feed([]byte("\x1b[200~half"))
		events := decoder.Feed([]byte(ctrlC))
		if len(events) != 2 || events[0].Text != "half" || events[1].Name != "ctrl+c" {
			t.Errorf("%q gives %+v", ctrlC, events)
		}
	}
}
