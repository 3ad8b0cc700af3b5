package surface

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/config"

	"github.com/parley/parley/internal/text/lazy"
)

// This file holds what tells typing from commands. The wizard applies it in
// wizard/typing.go, and the page in web/page/typing.js.

const (
	// Pause is the rest after which a key no longer belongs to the keys before it.
	Pause = 1500 * time.Millisecond
	// LongPause is the rest after which no keys before it are the start of a sentence.
	LongPause = 4 * time.Second
	// QuickestKey is the least time between two keys of a word. Keys that arrive closer
	// together were sent ahead in one piece, so their rhythm says nothing.
	QuickestKey = 40 * time.Millisecond
	// MaxRowsForOneDigit is the most rows that a list has while a single digit names each.
	MaxRowsForOneDigit = 9
)

// Openers are words with which a reply often starts, and whose first letters are
// commands that lead into a field. The rest of such a word would land in that
// field, so no key without a meaning would ever give the sentence away.
var Openers = strings.Fields(`
	n n/a nah name need needs nei nein neither nej new next nice nie no nobody non nope normal not note nothing now nu nvm não
	c can't cancel cannot case change check choose claro clear close commit confirm continue cool correct could couldn't create current
	s'il same save say second see seems select set should shouldn't si sim simple since skip so some something sorry sounds
	stay step stick still stop submit sure switch sí
	back bad be because before best better bien bitte both but by
	ja just keep kind know 1st 2nd 3rd`)

// remappedOpeners are further words and short replies, which count once the settings file makes one of their letters a command.
const remappedOpeners = `
	a about actually after all also and any anything as ask depends did do does doesn't don't either else every
	fine first for from go good great have hmm how however i i'd i'll i'm i've if in is it it's its
	later leave let let's like looks make maybe me more must my of ok okay on one only option or other our perhaps pick please prefer probably
	question quite rather really right take thanks that the them then there these they think this those to try
	unsure up use very wait we what whatever when where which why will with would yeah yep yes you your zero
	da done idk last nee net oh oui tak ten three two y/n ya ye yea yo yup`

// OpenersInForce are the Openers, with the words that have a key from the settings file.
func OpenersInForce() []string {
	openers := slices.Clip(Openers)
	remapped := strings.ToLower(strings.Join(config.NewLetters(), ""))
	for word := range strings.FieldsSeq(remappedOpeners) {
		if strings.ContainsAny(word, remapped) {
			openers = append(openers, word)
		}
	}
	return openers
}

// HurriedOpeners are such words that are also a word without their first letter.
// They count only if the second letter came without a rest.
var HurriedOpeners = strings.Fields(`can cover never none send show start`)

// StartsSentence reports whether a word, typed into a list of options, was meant
// as a word. An option's name counts too, since people type it to choose it.
func StartsSentence(word string, hurried bool, options []form.Option) bool {
	word = bareWord(word)
	if slices.Contains(OpenersInForce(), word) {
		return true
	}
	namesOption := func(o form.Option) bool { return len(word) > 1 && bareWord(o.Label) == word }
	return hurried && (slices.Contains(HurriedOpeners, word) || slices.ContainsFunc(options, namesOption))
}

// WordWithB matches a word that starts as words with a b do. It also matches b alone before a space,
// as in "b is better". Its first letter is whichever opens a message.
// The page uses it too, so it keeps to what JavaScript reads in the same way.
var WordWithB = lazy.Pattern(`^[a-zA-Z]([aeiouylr0-9à-ÿ ,.)/*]|(tw|c|sd|q)\b)`)

// MessageOpeners are words with which a message often starts, and which are no word with a b before them.
var MessageOpeners = strings.Fields(`
	about actually add again also am an any anything are aren't ask
	either elaborate else example examples expand explain
	i i'd i'll i'm i've if is isn't it's let let's list look looks
	ok okay only option options or other our really remove rephrase reword rewrite
	unclear unsure use yes you you're your`)

// LostItsB reports whether the key that opened a message was the first letter of a word such as "bigger".
// Enter would send the rest of such a word, so this goes by its look and its rhythm, and needs no list of all words.
// The word includes the space that ended it. gap came after its first key, and pace is the time between its later keys.
func LostItsB(word string, gap, pace time.Duration) bool {
	return isInOneGo(gap, pace) && WordWithB().MatchString(word) && !slices.Contains(MessageOpeners, bareWord(word[1:]))
}

// MayHaveLostItsB is for the words that could be read either way, such as "bare" and "bzip". Keys that were sent
// ahead in one piece have no rhythm, so there it goes by the look alone.
func MayHaveLostItsB(word string, gap, pace time.Duration) bool {
	return isInOneGo(gap, pace) && (gap >= QuickestKey || WordWithB().MatchString(word))
}

func isInOneGo(gap, pace time.Duration) bool { return gap < min(max(QuietTime, 2*pace), Pause) }

// bareWord is the first word of a text, in lower case and without the marks around it.
func bareWord(text string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return strings.ToLower(strings.Trim(word, ".,;:!?`*"))
}

// The sentences that say why Enter did not act. The page fills them in too, so they use only %s.
const (
	OpenedByItself  = "This form opened by itself."
	NoSuchRow       = "There is no row %s."
	NotTicked       = "Row %s is not ticked."
	IsRowNumber     = "%s is taken as a row's number. The option of that name is in row %s."
	OpenedNote      = "The first %s opened a note, and is not in its text."
	OpenedMessage   = "The first %s opened a message, and is not in its text."
	LedToOther      = "The first %s moved to Other, and is not in your text."
	NoSuchPlace     = "There is no place %s."
	TakenAsCommands = `"%s" was taken as commands.`
)

// NoOrderRecommended answers the key that takes the recommended order of a rank that has none.
const NoOrderRecommended = "No order is recommended here."

// EnterIgnored is what a form says of an Enter that came on the heels of the previous form.
const EnterIgnored = "Enter was ignored, as another form had just closed. Pause, then answer."

// Namesake is the sentence for a typed number that is also the label of another row. Rows count from 0.
func Namesake(row, other int) string {
	return fmt.Sprintf(IsRowNumber, fmt.Sprint(row+1), fmt.Sprint(other+1))
}
