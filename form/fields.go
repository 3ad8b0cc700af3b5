package form

import (
	"iter"
	"slices"

	"github.com/tidwall/gjson"
)

// field is a member of an object.
type field struct {
	value
	name    string  // The name is as it was sent.
	rank    int     // The rank is that of its spelling.
	guessed bool    // A guessed spelling is no reason to refuse a form.
	more    []field // These are other members of the same meaning, if they may stand side by side.
}

// all lists the field and those beside it, the best spelled first.
func (f field) all() []field {
	if !f.Exists() {
		return nil
	}
	all := append([]field{f}, f.more...)
	slices.SortStableFunc(all, func(a, b field) int { return a.rank - b.rank })
	return all
}

// fields holds an object's members by meaning.
type fields map[string]field

// members yields an object's members in order, and nothing for any other value.
func (v value) members() iter.Seq[field] {
	return func(yield func(field) bool) {
		if !v.IsObject() {
			return
		}
		v.ForEach(func(name, member gjson.Result) bool {
			return yield(field{value: value{member, v.child(name.Str)}, name: name.Str})
		})
	}
}

// fields reads members by meaning, leaving out null and blank ones.
func (p *parser) fields(members iter.Seq[field], table spellingTable) fields {
	found := fields{}
	for given := range members {
		if given.absent() || given.emptyContainer() {
			continue
		}
		spelling, known := table.find(given.name)
		if !known || !spelling.takes(given.value) {
			p.ignore(given, "unknown field, ignored")
			continue
		}
		given.rank = spelling.rank
		given.guessed = spelling.fits != nil
		if rival, taken := found[spelling.meaning]; taken {
			given = p.settle(rival, given, spelling.joins)
		}
		found[spelling.meaning] = given
	}
	return found
}

// settle returns the better spelled of two members that mean the same thing. If
// their values differ, it joins them, warns or refuses.
func (p *parser) settle(best, other field, joins bool) field {
	if other.rank < best.rank {
		best, other = other, best
		best.more, other.more = other.more, nil
	}
	bestFlag, bestIsFlag := asFlag(best.value)
	otherFlag, otherIsFlag := asFlag(other.value)
	bothFlags := bestIsFlag && otherIsFlag
	switch {
	case best.spelled() == other.spelled(), bothFlags && bestFlag == otherFlag:
		// They agree, so there is nothing to report.
	case best.rank == other.rank && !other.guessed:
		p.refuse(other.path, "is given twice, with different values", "give it once")
	case bothFlags && !other.guessed:
		p.refuse(other.path, "contradicts "+best.path, "give only one of them")
	case joins && isProse(other.value):
		best.more = append(best.more, other)
	default:
		p.ignore(other, "ignored, because %s is given too", best.path)
	}
	return best
}

// in returns an object's member of one meaning. Unlike fields it reports no
// problems, so it can be used to find out what kind of object this is.
func (t spellingTable) in(object value, meaning string) field {
	for member := range object.members() {
		spelling, _ := t.find(member.name)
		if spelling.meaning == meaning && member.Type != gjson.Null && spelling.takes(member.value) {
			member.guessed = spelling.fits != nil
			return member
		}
	}
	return field{}
}

// has reports whether an object has a member of any of the meanings.
func (t spellingTable) has(object value, meanings ...string) bool {
	return slices.ContainsFunc(meanings, func(meaning string) bool { return t.in(object, meaning).Exists() })
}
