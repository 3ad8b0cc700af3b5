package typed

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ text, unit, want string }{
		{" 42 \n", "", "42"}, {"４２", "", "42"}, {"１．５", "", "1.5"}, {"1 000", "", "1000"}, {"1\u202f000\u00a0000", "", "1000000"},
		{"1,5", "", "1.5"}, {"0,125", "", "0.125"}, {"1234,567", "", "1234.567"}, {"3.141", "", "3.141"}, {"1.50", "", "1.50"},
		{"1,000,000", "", "1000000"}, {"1.000.000", "", "1000000"}, {"1,000.5", "", "1000.5"}, {"1.000,5", "", "1000.5"},
		{"1 000,500", "", "1000.500"}, {"1'000", "", "1000"}, {"1_000", "", "1000"}, {"12,34,567", "", "1234567"},
		{"007", "", "7"}, {".5", "", "0.5"}, {"5.", "", "5"}, {"+3", "", "3"}, {"−3", "", "-3"}, {"-0", "", "0"}, {"1e3", "", "1e3"},
		{"9007199254740993.000000000000000001", "", "9007199254740993.000000000000000001"},
		{"4 cores", "cores", "4"}, {"1 Core", "cores", "1"}, {"2 days", "day", "2"}, {"512mb", "MB", "512"}, {"５０％", "%", "50"},
		{"€50", "EUR", "50"}, {"50 Euros", "EUR", "50"}, {"50 EUR", "€", "50"}, {"١٢٣", "", "123"}, {"१२३", "", "123"},
		{"$ 20", "$", "20"}, {"3 m2", "m2", "3"}, {"8 GiB", "GiB", "8"},
	} {
		got, err := Number(c.text, c.unit, false)
		if err != nil || string(got) != c.want || !json.Valid([]byte(got)) {
			t.Errorf("%q gave %q, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{
		"forty", "", ".", "-", "1 5", "1,2,3", "1.2.3", "3-4", "1/2", "5²", "½", "0x10", "NaN", "Inf", "1e9999", "5 m", "5 s", "5k",
		"4 or 5", "1\n2", "100\n200", "1, 500", "ms", strings.Repeat("9", 500),
	} {
		got, err := Number(text, "ms", false)
		if err == nil {
			t.Errorf("%q passed as %s", text, got)
		}
	}
}

func TestANumberWithTwoReadingsNamesBoth(t *testing.T) {
	for _, c := range []struct {
		text  string
		whole bool
		want  string
	}{{"1,000", false, "1000 or 1."}, {"-12,500", false, "-12500 or -12.5."}, {"1.000", true, "1000 or 1."}} {
		_, err := Number(c.text, "", c.whole)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %v", c.text, err)
		}
	}
}

func TestAWholeNumberHasNoDecimals(t *testing.T) {
	for text, want := range map[string]json.Number{"3.0": "3", "1e3": "1000", "3.5": "3.5"} {
		got, err := Number(text, "", true)
		if err != nil || got != want {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

var today = time.Date(2027, time.March, 3, 23, 59, 0, 0, time.UTC)

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{
		"2027-03-04", " 2027-3-4 ", "2027/3/4", "2027.03.04", "２０２７－３－４", "2027年3月4日", "2027년 3월 4일", "20270304", "4 March 2027", "4. march 2027",
		"Mar 4, 2027", "Mar. 4th, 2027", "the 4th of March 2027", "04-MAR-2027", "4mar2027", "2027 Mar 4", "Thursday, 4 March 2027",
		"Tomorrow.", "in 1 day",
	} {
		got, err := Date(text, today)
		if err != nil || got != "2027-03-04" {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"13/04/2027": "2027-04-13", "04/13/2027": "2027-04-13", "4.4.2027": "2027-04-04", "in 2 weeks": "2027-03-17", "in a week": "2027-03-10"} {
		got, err := Date(text, today)
		if err != nil || got != want {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestADateThatIsNotClearSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"03/04/2027": "3 April 2027 or 4 March 2027", "2027-02-29": "no such day", "13/13/2027": "no such day", "0000-01-01": "no such day",
		"4 mars 2027": "English", "4 March": "its year", "3/4/27": "its year", "March 2027": "not a date", "soon": "not a date", "friday": "not a date",
		"Friday 4 March 2027": "is a Thursday", "4 March 2027 or later": "not a date", "2027-03-04 10:00": "not a date",
		"4-5 March 2027": "not a date", "4 March April 2027": "not a date", "": "not a date",
	} {
		got, err := Date(text, today)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	_, err := Date("tomorrow", time.Time{})
	if err == nil {
		t.Error("tomorrow was understood without a today")
	}
}
