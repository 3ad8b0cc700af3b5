package decisions

import (
	"bytes"
	"slices"
	"strings"
	"time"
)

// This file finds, in the two indexes alone, the answers that may be to the same question as
// some others. It reads each index once however many it is asked about.

// kin lists, for an answer, those that share a key or a prompt with it. Each list is in the order of recording.
type kin map[place][]*[]place

// kinOf may leave out answers that were recorded before a time.
func (l *ledger) kinOf(places []place, from time.Time) kin {
	found := kin{}
	l.addKinByPrompt(found, places, from)
	l.addKinByKey(found, places)
	return found
}

func (l *ledger) addKinByKey(found kin, places []place) {
	wanted := make(map[place]bool, len(places))
	forms := map[string]bool{}
	for _, at := range places {
		wanted[at] = true
		forms[at.id] = true
	}
	for _, index := range l.shelf.MatchIndexes() {
		content := index.Read()
		lists := map[string]*[]place{}
		for line := range bytes.SplitSeq(content, []byte("\n")) {
			key, id, q, whole := splitHead(line)
			if !whole || !forms[string(id)] || !wanted[place{string(id), q}] {
				continue
			}
			if lists[string(key)] == nil {
				lists[string(key)] = &[]place{}
			}
			at := place{string(id), q}
			found[at] = append(found[at], lists[string(key)])
		}
		if len(lists) > 0 {
			fillByKey(lists, content)
		}
	}
}

func fillByKey(lists map[string]*[]place, index []byte) {
	for line := range bytes.SplitSeq(index, []byte("\n")) {
		key, id, q, whole := splitHead(line)
		if list := lists[string(key)]; whole && list != nil {
			*list = append(*list, place{string(id), q})
		}
	}
}

// addKinByPrompt looks among the words of the search index, since the other index knows a prompt only with its options.
func (l *ledger) addKinByPrompt(found kin, places []place, from time.Time) {
	prompts := promptFinder{lists: map[string]*[]place{}, lengths: map[string][]int{}}
	for _, at := range places {
		if prompt := l.form(at.id).Prompt(at.q); !saysNothing(prompt) {
			found[at] = append(found[at], prompts.listFor(fold(prompt)))
		}
	}
	for line := range bytes.SplitSeq(l.timeline().from(from), []byte("\n")) {
		if _, id, q, whole := splitHead(line); whole {
			prompts.look(line[bytes.IndexByte(line, '\t')+1:], id, q)
		}
	}
}

// promptFinder looks for many prompts at once, as whole words.
type promptFinder struct {
	lists map[string]*[]place
	// lengths has the lengths of the prompts that start with a word, and starts their first bytes.
	lengths map[string][]int
	starts  [256]bool
}

// listFor returns the list that will hold the answers whose words include a folded prompt.
func (p *promptFinder) listFor(prompt string) *[]place {
	if p.lists[prompt] == nil {
		p.lists[prompt] = &[]place{}
		p.starts[prompt[0]] = true
		first, _, _ := strings.Cut(prompt, " ")
		if !slices.Contains(p.lengths[first], len(prompt)) {
			p.lengths[first] = append(p.lengths[first], len(prompt))
		}
	}
	return p.lists[prompt]
}

// look adds an answer to the list of each prompt that is among its words.
func (p *promptFinder) look(words, id []byte, q int) {
	for start, first := range words {
		if !p.starts[first] || start > 0 && words[start-1] != ' ' {
			continue
		}
		rest := words[start:]
		word, _, _ := bytes.Cut(rest, []byte(" "))
		for _, length := range p.lengths[string(word)] {
			if length > len(rest) || length < len(rest) && rest[length] != ' ' {
				continue
			}
			if list := p.lists[string(rest[:length])]; list != nil {
				*list = appendOnce(*list, place{string(id), q})
			}
		}
	}
}

// appendOnce keeps a prompt that is also its question's label from being listed twice.
func appendOnce(list []place, at place) []place {
	if len(list) > 0 && list[len(list)-1] == at {
		return list
	}
	return append(list, at)
}
