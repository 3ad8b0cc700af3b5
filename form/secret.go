package form

import (
	"iter"
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/lazy"
)

const secretHint = "answers are stored and go to a model; ask the person to put the secret in a file or an environment variable"

// Some signs mark a secret only where an answer is written. Beside options, "token" may be a mere topic.
var (
	hidingFlags = spellings(
		named(`hides noEcho noLog secure isSecure secureText secureTextEntry secureInput obscure obscured obscureText obfuscate
			redact redacted conceal concealed isMasked maskInput maskedInput hiddenInput hideText hideValue hideEcho encrypted`),
		named("shows echo echoInput showInput"),
		named("mayHide hidden isHidden hide private isPrivate"),
	)
	// controlFields say what a value is or how it is entered, beside the names for a type.
	controlFields = spellings(named(`format xFormat ui:widget ui:inputType inputMode echoMode echo control component variant style
		display subtype dataType valueType autocomplete textContentType keyboardType`))
	// settingFields hold further members of a question.
	settingFields = spellings(named("meta metadata ui ui:options attrs attributes props inputProps validation"))

	// secretType matches a folded name.
	secretType = lazy.Pattern(`(pass(word|wd|phrase|code)|secret|^secure|^masked)(input|field|box|string|text)?$|` +
		`(token|credentials?|(api|access|private|secret)key)$|^(pwd|pin|t?otp|onetimecode|noecho|obscured|sensitive)$`)
	secretWord = lazy.Pattern(`(?i)pass(word|wd|phrase|code)|secret|credential|(\b|_)(pass|pwd|pin|t?otp)(\b|_)|(token|key)(\b|_)`)
)

// refuseSecret looks at every member, since one sign of a secret outweighs all that say otherwise.
func (p *parser) refuseSecret(members iter.Seq[field]) (refused bool) {
	return p.refuseSign(findSign(members, marksSecret, 2))
}

// refuseWrittenSecret is refuseSecret for a question whose answer is written. A flag such as
// "hidden" has other uses too, so it counts only if the question's own words name a secret.
func (p *parser) refuseWrittenSecret(e entry, given fields) (refused bool) {
	if p.refuseSign(findSign(e.allMembers(), marksWrittenSecret, 2)) {
		return true
	}
	path := findSign(e.allMembers(), mayMarkSecret, 2)
	if path == "" {
		return false
	}
	words := []string{e.key, given["id"].Str, given["name"].Str, given["label"].Str, given["prompt"].Str, given["body"].Str}
	if slices.ContainsFunc(words, secretWord().MatchString) {
		return p.refuseSign(path)
	}
	p.warn(path, "hides nothing: the question is asked, and its answer is shown and stored")
	return false
}

func (p *parser) refuseSign(path string) (refused bool) {
	if path != "" {
		p.refuse(path, "parley does not ask for a secret", secretHint)
	}
	return path != ""
}

// findSign returns the path of a member that is a sign, or "". It looks so deep into metadata.
func findSign(members iter.Seq[field], isSign func(name, word string) bool, depth int) string {
	for member := range members {
		if isSign(foldName(member.name), strings.ToLower(strings.TrimSpace(member.single().spelled()))) {
			return member.path
		}
		if depth == 1 || depth == 2 && settingFields.meaning(member.name) != "" {
			if path := findSign(member.members(), isSign, depth-1); path != "" {
				return path
			}
		}
	}
	return ""
}

func marksSecret(name, word string) bool {
	if secretFlags.meaning(name) != "" {
		return isYes(word) || word == "*"
	}
	namesType := questionFields.meaning(name) == "type" || name == "format" || name == "ui:widget"
	return namesType && typeNames.meaning(word) == "password"
}

func marksWrittenSecret(name, word string) bool {
	switch {
	case hidingFlags.meaning(name) == "hides":
		return isYes(word)
	case hidingFlags.meaning(name) == "shows" && isNo(word):
		return true
	case slices.Contains([]string{"mask", "masked", "maskchar", "passwordchar"}, name):
		return word != "" && strings.Trim(word, "*•●") == ""
	}
	namesType := questionFields.meaning(name) == "type" || controlFields.meaning(name) != ""
	return namesType && secretType().MatchString(foldName(word))
}

func mayMarkSecret(name, word string) bool {
	return hidingFlags.meaning(name) == "mayHide" && isYes(word) || questionFields.meaning(name) == "type" && word == "hidden"
}

// refuseURLMode refuses MCP's request to visit a page. Asked as a question, it would invite the very secret that it keeps from the model.
func (p *parser) refuseURLMode(object value) (refused bool) {
	if !strings.EqualFold(object.Get("mode").Str, "url") || !object.Get("url").Exists() {
		return false
	}
	p.refuse(object.child("mode"), `a request in "url" mode sends the person to a page, and is no form`,
		"give the person the url in chat, and never ask here for what they enter there")
	return true
}
