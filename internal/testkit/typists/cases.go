package typists

// Case is a script of keys and its result. If Says is set, the form must still be
// open after Keys and show that text, and Then ends it.
type Case struct {
	Name, Form       string
	Keys, Says, Then string
	Want             string
}

const (
	prose = "Typing does nothing here"

	port         = `{"prompt":"Port?","required":false,"options":["80","443"]}`
	thenText     = `[` + port + `,{"prompt":"Why?"}]`
	replicas     = `{"prompt":"How many?","options":["1","3","5"]}`
	packages     = `{"prompt":"Which?","options":["react-dom","react","preact","native"]}`
	packageBoxes = `{"prompt":"Which?","type":"checkbox","options":["react-dom","react","preact"]}`
	preset       = `[{"prompt":"A?","options":["ant","bee"],"default":"ant"},
		{"prompt":"B?","required":false,"options":["cat","dog (Recommended)"]}]`
)

var (
	long      = `{"prompt":"Which?","options":[` + Numbered(14) + `]}`
	longBoxes = `{"prompt":"Which?","type":"checkbox","options":[` + Numbered(14) + `]}`
)

const openedMessage = "The first b opened a message"

// Cases lists them.
var Cases = []Case{
	{
		Name: "digits on Other are typed", Form: port,
		Keys: "<down><down>8081⏎", Want: "submitted; answered user 8081",
	},
	{
		Name: "letters on Other are typed", Form: port,
		Keys: "<end>use green⏎", Want: "submitted; answered user use green",
	},
	{
		Name: "j is typed after an arrow", Form: port,
		Keys: "<end>java⏎", Want: "submitted; answered user java",
	},
	{
		Name: "j and k keep moving after j", Form: port,
		Keys: "jjjk⏎", Want: "submitted; answered user +443",
	},
	{
		Name: "a word after j is whole", Form: port,
		Keys: "jj<pause>keep it⏎", Want: "submitted; answered user keep it",
	},
	{
		Name: "a number after the row's number", Form: port,
		Keys: "3<pause>8081⏎", Want: "submitted; answered user 8081",
	},
	{
		Name: "a number that starts with Other's", Form: port,
		Keys: "3000⏎", Says: "The first 3 moved to Other", Then: "⏎", Want: "submitted; answered user 000",
	},
	{
		Name: "a sentence that starts with Other's number", Form: port,
		Keys: "3 replicas⏎⏎", Says: prose, Then: "<down>⏎", Want: "submitted; answered user +443",
	},
	{
		Name: "a number that is no row", Form: port,
		Keys: "8081⏎", Says: prose, Then: "<esc>⏎", Want: "submitted; answered user +80",
	},
	{
		Name: "two digits in a short list", Form: port,
		Keys: "12⏎", Says: "There is no row 12", Then: "<up>⏎", Want: "submitted; answered user +80",
	},
	{
		Name: "a sentence chooses nothing", Form: port,
		Keys: "use green⏎⏎", Says: prose, Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "a sentence at the question whether to cancel", Form: port,
		Keys: " <esc>avoid 2⏎", Says: `"avoid 2"`, Then: "<right>⏎", Want: "submitted; answered user +80",
	},
	{
		Name: "ok at the question whether to cancel", Form: port,
		Keys: "<down> <esc>ok⏎", Says: prose, Then: "<right>⏎", Want: "submitted; answered user +443",
	},
	{
		Name: "a sentence takes its skip back", Form: port,
		Keys: "sure<pause> thing⏎", Says: prose, Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "a sentence takes its choice back", Form: port,
		Keys: "2 <pause>please⏎", Says: prose, Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "no is no note", Form: port,
		Keys: "no thanks⏎⏎", Says: prose, Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "a note may start with an", Form: port,
		Keys: "c<pause>an idea⏎⏎", Want: "submitted; answered user +80 an idea",
	},
	{
		Name: "a name is no note", Form: packages,
		Keys: "native⏎⏎", Says: prose, Then: "<down>⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "a sentence takes accept-all back", Form: preset,
		Keys: "Remove it⏎", Says: prose, Then: "<left>⏎", Want: "submitted; answered default +ant; unanswered",
	},
	{
		Name: "a sentence does not spill into the next question", Form: thenText,
		Keys: "sorry, no⏎⏎", Says: prose, Then: "⏎<esc>⏎x⏎⏎", Want: "submitted; answered user +80; answered user x",
	},
	{
		Name: "a skip and an answer typed ahead", Form: thenText,
		Keys: "sberlin⏎⏎", Want: "submitted; skipped; answered user berlin",
	},
	{
		Name: "a sentence on the review", Form: port,
		Keys: "<right>but why⏎⏎", Says: prose, Then: "<esc>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "a choice before a rest stays", Form: port,
		Keys: "j <pause>because⏎", Says: prose, Then: "<right>⏎", Want: "submitted; answered user +443",
	},
	{
		Name: "a skip goes to the review", Form: port,
		Keys: "s", Says: "Skipped", Then: "⏎", Want: "submitted; skipped",
	},
	{
		Name: "typing reopens a text field", Form: thenText,
		Keys: "⏎a<esc>sure⏎⏎", Want: "submitted; answered user +80; answered user asure",
	},
	{
		Name: "a full-width digit", Form: port,
		Keys: "２⏎", Want: "submitted; answered user +443",
	},
	{
		Name: "two digits spell a row", Form: long,
		Keys: "12⏎", Want: "submitted; answered user +item 12",
	},
	{
		Name: "full-width digits spell a row", Form: long,
		Keys: "１２⏎", Want: "submitted; answered user +item 12",
	},
	{
		Name: "a rest starts a new number", Form: long,
		Keys: "1<pause>2⏎", Want: "submitted; answered user +item 2",
	},
	{
		Name: "a number past the end", Form: long,
		Keys: "25⏎", Says: "There is no row 25", Then: "⏎", Want: "submitted; answered user +item 5",
	},
	{
		Name: "Backspace takes back a digit", Form: long,
		Keys: "13<backspace>2⏎", Want: "submitted; answered user +item 12",
	},
	{
		Name: "Backspace takes back a digit after a rest", Form: long,
		Keys: "13<pause><backspace>2⏎", Want: "submitted; answered user +item 12",
	},
	{
		Name: "Backspace takes back both digits", Form: long,
		Keys: "13<backspace><backspace>2⏎", Want: "submitted; answered user +item 2",
	},
	{
		Name: "Backspace mends a number past the end", Form: long,
		Keys: "25<backspace>⏎", Want: "submitted; answered user +item 2",
	},
	{
		Name: "Backspace takes back a tick", Form: `{"prompt":"Which?","type":"checkbox","options":[` + Numbered(3) + `]}`,
		Keys: "13<backspace>2⏎", Want: "submitted; answered user +item 1 +item 2",
	},
	{
		Name: "in a long checkbox only Space ticks", Form: longBoxes,
		Keys: "12 3 ⏎", Want: "submitted; answered user +item 3 +item 12",
	},
	{
		Name: "the last number of a long checkbox is not dropped", Form: longBoxes,
		Keys: "3 12⏎", Says: "Row 12 is not ticked", Then: " ⏎", Want: "submitted; answered user +item 3 +item 12",
	},
	{
		Name: "a number that starts another row's name", Form: `{"prompt":"How many?","options":["2 workers","4 workers"]}`,
		Keys: "2⏎", Says: "The option of that name is in row 1", Then: "<up>⏎", Want: "submitted; answered user +2 workers",
	},
	{
		Name: "c alone is no note", Form: port,
		Keys: "c⏎⏎", Says: prose, Then: "<down>⏎", Want: "submitted; answered user +443",
	},
	{
		Name: "ticks outlast a skip", Form: `{"prompt":"Which?","type":"checkbox","required":false,"options":["a","b","c","d"]}`,
		Keys: "123<pause><pause>s<left>4⏎", Want: "submitted; answered user +a +b +c +d",
	},
	{
		Name: "Enter leaves Other unticked", Form: packageBoxes,
		Keys: "1<end>vue<esc> ⏎", Says: "Written but not sent", Then: "⏎", Want: "submitted; answered user +react-dom",
	},
	{
		Name: "spaces part numbers in a checkbox", Form: packageBoxes,
		Keys: "1 3⏎", Want: "submitted; answered user +react-dom +preact",
	},
	{
		Name: "a number that is another row's name", Form: replicas,
		Keys: "3⏎", Says: "The option of that name is in row 2", Then: "<up>⏎", Want: "submitted; answered user +3",
	},
	{
		Name: "the exact name comes first", Form: packages,
		Keys: "/react⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "an empty filter picks nothing", Form: packages,
		Keys: "/⏎", Says: "react-dom", Then: "<down>⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "a filter never unticks", Form: packageBoxes,
		Keys: "2/react⏎", Says: "already ticked", Then: "⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "a message that was left is still sent back", Form: port,
		Keys: "<right>b<pause>why?<esc>", Says: "Send back", Then: "⏎", Want: "returned why?; unanswered",
	},
	{
		Name: "a message outlasts a look at a question", Form: port,
		Keys: "<right>b<pause>why?<esc><left><right>", Says: "Send back", Then: "⏎", Want: "returned why?; unanswered",
	},
	{
		Name: "Submit stands after Send back", Form: port,
		Keys: "<right>b<pause>why?<esc><down>⏎", Want: "submitted why?; unanswered",
	},
	{
		Name: "b sends back from a question", Form: thenText,
		Keys: "b<pause>bigger than what?⏎", Want: "returned bigger than what? about q1; unanswered; unanswered",
	},
	{
		Name: "a message may follow its b at once", Form: port,
		Keys: "bwhy 80?⏎", Says: openedMessage, Then: "⏎", Want: "returned why 80? about q1; unanswered",
	},
	{
		Name: "so may one that starts with a vowel", Form: port,
		Keys: "bexplain it⏎", Says: openedMessage, Then: "⏎", Want: "returned explain it about q1; unanswered",
	},
	{
		Name: "a word that reads both ways is not sent unseen", Form: port,
		Keys: "bare metal⏎", Says: openedMessage, Then: "<esc><right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "nor is one that Enter ends", Form: port,
		Keys: "<right>bzip⏎", Says: openedMessage, Then: "⏎", Want: "returned zip; unanswered",
	},
	{
		Name: "b sends back from a text question", Form: thenText,
		Keys: "⏎so<esc>b<pause>why what?⏎", Want: "returned why what? about q2; answered user +80; answered user so",
	},
	{
		Name: "but is no message", Form: port,
		Keys: "but why not Redis⏎⏎", Says: "but why not Redis", Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "an unknown word with a b is no message", Form: port,
		Keys: "bigger one⏎⏎", Says: "bigger one", Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "nor is one with a slip in it", Form: port,
		Keys: "bigh<backspace>ger⏎⏎", Says: "bigger", Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "nor is b as a word", Form: port,
		Keys: "b is fine⏎⏎", Says: "b is fine", Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "nor is one on the review", Form: port,
		Keys: "<right>bigger one⏎⏎", Says: "bigger one", Then: "<esc>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "a message that reads like a word with a b is no answer", Form: `{"prompt":"Name?"}`,
		Keys: "<esc>bit depends⏎", Says: openedMessage, Then: "⏎", Want: "returned it depends about q1; unanswered",
	},
	{
		Name: "a common word with a b goes back into a text field", Form: thenText,
		Keys: "⏎<esc>because so⏎⏎", Want: "submitted; answered user +80; answered user because so",
	},
	{
		Name: "a message that was left is not submitted", Form: port,
		Keys: "b<pause>why?<esc>⏎", Says: "Your message (not sent)", Then: "⏎", Want: "submitted; answered user +80",
	},
	{
		Name: "a message that was left stays with its question", Form: preset,
		Keys: "b<pause>first<esc><right>b<pause>second<esc><left>b⏎", Want: "returned first about q1; answered default +ant; unanswered",
	},
	{
		Name: "a star ticks all", Form: packageBoxes,
		Keys: "*⏎", Want: "submitted; answered user +react-dom +react +preact",
	},
	{
		Name: "a star that ticks loose matches leads to the review", Form: `{"prompt":"Where?","type":"checkbox","options":["us-east","eu-west"]}`,
		Keys: "/us*<esc>⏎", Says: "Submit", Then: "<up>⏎2⏎⏎", Want: "submitted; answered user +us-east",
	},
	{
		Name: "a second star unticks them", Form: packageBoxes,
		Keys: "1**2⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "a star ticks what the filter shows", Form: longBoxes,
		Keys: "2 /14*<esc>⏎", Want: "submitted; answered user +item 2 +item 14",
	},
	{
		Name: "and unticks only that", Form: packageBoxes,
		Keys: "*/preact*<esc>⏎", Want: "submitted; answered user +react-dom +react",
	},
	{
		Name: "a star that is typed on is part of the query", Form: `{"prompt":"Which?","type":"checkbox","options":["*.md","*.go"]}`,
		Keys: "/*.go⏎⏎", Want: "submitted; answered user +*.go",
	},
	{
		Name: "a sentence takes its star back", Form: packageBoxes,
		Keys: "* use vue⏎⏎", Says: prose, Then: "<esc>2⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "also one whose first word opens a note", Form: packageBoxes,
		Keys: "*cockroach* maybe⏎⏎", Says: prose, Then: "<esc>2⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "also one that starts with a path", Form: packageBoxes,
		Keys: "* /etc is full⏎⏎", Says: prose, Then: "<esc>2⏎", Want: "submitted; answered user +react",
	},
	{
		Name: "a note may follow a star", Form: packageBoxes,
		Keys: "*<pause>c<pause>fine⏎⏎", Want: "submitted; answered user +react-dom +react +preact fine",
	},
	{
		Name: "a star is no command in a radio", Form: port,
		Keys: "*⏎", Says: prose, Then: "<right>⏎", Want: "submitted; unanswered",
	},
	{
		Name: "an unknown word that opens a note", Form: packages,
		Keys: "cockroach db⏎⏎", Says: "The first c opened a note", Then: "<down>⏎", Want: "submitted; answered user +react ockroach db",
	},
	{
		Name: "the best of several matches is reviewed", Form: packages,
		Keys: "/rea⏎", Says: "Submit", Then: "c<pause>seen⏎⏎", Want: "submitted seen; answered user +react-dom",
	},
	{
		Name: "a long rest settles any command", Form: preset,
		Keys: "R<pause><pause>x", Says: prose, Then: "<esc>⏎", Want: "submitted; answered default +ant; answered recommended +dog (Recommended)",
	},
	{
		Name: "erasing a sentence ends it", Form: port,
		Keys: "xy<backspace><backspace>2⏎", Want: "submitted; answered user +443",
	},
}
