// Package typed reads numbers, dates and paths as people type them. Its errors are
// sentences for the person, which quote no more of their text than digits.
package typed

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/parley/parley/internal/text/lazy"
)

// Problem says why a text was not understood.
type Problem string

func (p Problem) Error() string { return string(p) }

// ErrNoNumber is for a text that cannot be read as a number in any way.
const ErrNoNumber Problem = "That is not a number."

// maxBytes is far above any real number or date, and keeps a long paste from costing time at every key.
const maxBytes = 400

var lookalikes = strings.NewReplacer("−", "-", "–", "-", "‐", "-", "ー", "-", "。", ".", "、", ",", "’", "'", "٫", ".", "٬", "'")

// tidy makes full-width characters narrow and all digits 0 to 9, and leaves one plain space between words.
func tidy(text string) string {
	text = strings.Map(plainDigit, width.Fold.String(text))
	return strings.Join(strings.Fields(lookalikes.Replace(text)), " ")
}

// plainDigit relies on Unicode listing the digits of each script from zero to nine.
func plainDigit(r rune) rune {
	for _, span := range unicode.Digit.R16 {
		if r >= rune(span.Lo) && r <= rune(span.Hi) {
			return '0' + r - rune(span.Lo)
		}
	}
	return r
}

var (
	// numeral has a sign, digits with their separators, and an exponent.
	numeral = lazy.Pattern(`^([-+]?) ?([\d.,][\d.,'_ ]*)([eE][-+]?\d{1,3})?$`)
	// twoWays has one separator, which could mark either thousands or decimals.
	twoWays = lazy.Pattern(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped has its digits in threes, or as in India in twos and a last three.
	grouped = lazy.Pattern(`^(\d*|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d{2})+_\d{3})$`)
	digits  = lazy.Pattern(`^\d*$`)

	separators = strings.NewReplacer(",", "_", ".", "_", " ", "_", "'", "_")
)

// Number reads one number, which may have its unit beside it, and keeps its digits as they were typed.
// If a whole number is wanted, one such as 3.0 comes back as 3. Any other comes back as it is.
func Number(text, unit string, wantsWhole bool) (json.Number, error) {
	// Two lines are two numbers, though a space may stand inside one.
	if len(strings.TrimSpace(text)) > maxBytes || strings.ContainsAny(strings.TrimSpace(text), "\n\r\t") {
		return "", ErrNoNumber
	}
	parts := numeral().FindStringSubmatch(withoutUnit(tidy(text), tidy(unit)))
	if parts == nil {
		return "", ErrNoNumber
	}
	sign := strings.TrimPrefix(parts[1], "+")
	body := parts[2]
	// A point marks decimals, or 3.141 could not be typed at all. Where none are wanted, it may mean thousands.
	if twoWays().MatchString(body) && (wantsWhole || strings.Contains(body, ",")) {
		return "", bothNumbers(sign, body)
	}
	whole, fraction := splitAtDecimals(body)
	whole = separators.Replace(whole)
	if whole+fraction == "" || !grouped().MatchString(whole) || !digits().MatchString(fraction) {
		return "", ErrNoNumber
	}
	number := spell(sign, strings.ReplaceAll(whole, "_", ""), fraction) + json.Number(parts[3])
	if wantsWhole && IsWhole(number) {
		return json.Number(exact(number).RatString()), nil
	}
	return number, nil
}

// splitAtDecimals takes the last point or comma as the decimal mark, unless it is there more than once.
func splitAtDecimals(body string) (whole, fraction string) {
	at := strings.LastIndexAny(body, ".,")
	if at < 0 || strings.Count(body, body[at:at+1]) > 1 {
		return body, ""
	}
	return body[:at], body[at+1:]
}

// spell writes a number as JSON wants it.
func spell(sign, whole, fraction string) json.Number {
	whole = strings.TrimLeft(whole, "0")
	if strings.Trim(whole+fraction, "0") == "" {
		sign = ""
	}
	if whole == "" {
		whole = "0"
	}
	if fraction == "" {
		return json.Number(sign + whole)
	}
	return json.Number(sign + whole + "." + fraction)
}

func bothNumbers(sign, body string) error {
	whole, fraction := splitAtDecimals(body)
	large := spell(sign, whole+fraction, "")
	small := spell(sign, whole, strings.TrimRight(fraction, "0"))
	return Problem(fmt.Sprintf("%s%s could mean %s or %s. Type the one that you mean.", sign, body, large, small))
}

// withoutUnit cuts the unit from either end of a number.
func withoutUnit(text, unit string) string {
	if unit == "" {
		return text
	}
	for _, spelling := range append(otherNamesOf(unit), spellingsOf(unit)...) {
		if rest, found := strings.CutSuffix(text, spelling); found {
			return strings.TrimSpace(rest)
		}
		if rest, found := strings.CutPrefix(text, spelling); found {
			return strings.TrimSpace(rest)
		}
	}
	return text
}

// sameUnits lists the units that people write with a sign or a word, whichever the form has.
var sameUnits = [][]string{
	{"euros", "euro", "eur", "€"},
	{"dollars", "dollar", "usd", "$"},
	{"gbp", "£"},
	{"percent", "%"},
}

func otherNamesOf(unit string) []string {
	var spellings []string
	for _, names := range sameUnits {
		if !slices.Contains(names, strings.ToLower(unit)) {
			continue
		}
		for _, name := range names {
			spellings = append(spellings, spellingsOf(name)...)
		}
	}
	return spellings
}

// spellingsOf lists the longest first. A short unit is a symbol, in which "m" is not the
// singular of "ms", and "Mb" is not "MB".
func spellingsOf(unit string) []string {
	lower := strings.ToLower(unit)
	if utf8.RuneCountInString(unit) < 3 {
		return []string{unit, lower}
	}
	words := []string{lower + "s", lower}
	if singular := strings.TrimSuffix(lower, "s"); len(singular) >= 3 {
		words = append(words, singular)
	}
	spellings := []string{unit + "s", unit}
	for _, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		spellings = append(spellings, word, strings.ToUpper(word), strings.ToUpper(string(first))+word[size:])
	}
	return spellings
}

// exact takes a text that is no number as zero. Such a text can only come from a damaged file.
func exact(number json.Number) *big.Rat {
	value, ok := new(big.Rat).SetString(string(number))
	if !ok {
		return new(big.Rat)
	}
	return value
}

// Compare orders two numbers without rounding either.
func Compare(a, b json.Number) int { return exact(a).Cmp(exact(b)) }

// IsWhole reports whether a number has no fraction.
func IsWhole(number json.Number) bool { return exact(number).IsInt() }

// LooksGrouped reports whether a number such as 2.500 would be a larger one to those who mark thousands with a point.
func LooksGrouped(number json.Number) bool {
	return twoWays().MatchString(strings.TrimPrefix(string(number), "-"))
}
