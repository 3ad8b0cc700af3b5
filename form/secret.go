package form

import (
	"iter"
	"slices"
	"strings"
)

const secretHint = "answers are stored and go to a model; ask the person to put the secret in a file or an environment variable"

// refuseSecret looks at every member, since one sign of a secret outweighs all that say otherwise.
func (p *parser) refuseSecret(members iter.Seq[field]) {
	if path := secretSign(members, 2); path != "" {
		p.refuse(path, "parley does not ask for a secret", secretHint)
	}
}

// secretSign returns the path of a member that marks a secret, or "". It looks so deep into metadata.
func secretSign(members iter.Seq[field], depth int) string {
	for member := range members {
		name := foldName(member.name)
		word := strings.ToLower(strings.TrimSpace(member.single().spelled()))
		namesType := questionFields.meaning(name) == "type" || name == "format" || name == "ui:widget"
		switch {
		case secretFlags.meaning(name) != "" && slices.Contains([]string{"true", "yes", "1", "*"}, word):
			return member.path
		case namesType && typeNames.meaning(word) == "password":
			return member.path
		case depth == 1, depth == 2 && (name == "meta" || name == "metadata"):
			if path := secretSign(member.members(), depth-1); path != "" {
				return path
			}
		}
	}
	return ""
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
