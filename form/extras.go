package form

// givenExtras reads the extras of a form that was checked before.
func (p *parser) givenExtras(list value) []Extra {
	var extras []Extra
	for item := range list.items() {
		extras = append(extras, Extra{Name: item.Get("name").String(), Text: item.Get("text").String()})
	}
	return extras
}
