package broker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// maxReminders bounds the uncollected forms that one delivery mentions.
const maxReminders = 5

// Delivery is what a door hands to its caller.
type Delivery struct {
	// Result has the notices of the person's amendments, and is pending if the form has not ended.
	Result answer.Result
	// Pictures are the result's, if the policy takes them. They go after Text, which says what each is.
	Pictures []Picture
	// Superseded says that the person has amended this very result. The first notice tells the caller.
	Superseded bool
	// Reminders name other forms of the project whose answers nobody has collected.
	Reminders []string
	// Remark says what became of a form on the caller's own screen, if the person did not end it there.
	Remark string
	// Unsent is for the person at that screen, and must never reach the caller.
	Unsent Unsent

	policy Policy
	texts  *store.Store // This keeps what is over the limit. Without it nothing is cut.
	legend string       // This says which attachments the pictures are.
	// byTemporaryPath has the ids of the temporary copies whose paths the result gives.
	byTemporaryPath []string
}

// receipt is what a delivery held, and so what acknowledging it uses up.
type receipt struct {
	status      answer.Status
	timedOut    bool
	amended     []store.Header
	uncollected []store.Header
	replacement string // This is the newest form that amends this one, or "".
	// byTemporaryPath has the ids of the temporary copies that have to stay.
	byTemporaryPath []string
}

// deliver adds the attachments and the project's news to a result. It changes nothing in the store.
func (c *Call) deliver(result answer.Result, timedOut bool) Delivery {
	if result.Status != answer.Pending && result.Ended.IsZero() {
		// No store has seen this result.
		result.Ended = osutil.Stamp()
	}
	delivery := Delivery{Result: result, policy: c.policy, texts: c.storeForTexts()}
	c.addAttachments(&delivery)
	if c.store != nil {
		c.addNews(&delivery, timedOut)
	}
	delivery.Result.Notices = append(delivery.Result.Notices, c.changedFilesNotices(result)...)
	return delivery
}

// addNews also notes what acknowledging the delivery uses up.
func (c *Call) addNews(delivery *Delivery, timedOut bool) {
	result := delivery.Result
	c.receipt = &receipt{status: result.Status, timedOut: timedOut, byTemporaryPath: delivery.byTemporaryPath}
	// The demo and an amendment are the person's own doing, so no agent would hear the news.
	// With no project, the news would be that of unrelated work.
	if !c.request.Demo && c.request.Amends == "" && !c.request.NoProject {
		delivery.Result.Notices, c.receipt.amended = c.amendments()
		c.receipt.uncollected = c.uncollected()
	}
	// An agent that was woken for an amendment collects that form itself.
	if c.request.Announce && c.policy.HowToCollect != nil && result.Status == answer.Submitted {
		delivery.Result.Notices = amendmentNotices(c.request, result)
		c.receipt.amended = []store.Header{c.request.Header}
	}
	if c.request.Announce && !c.opened && result.Status == answer.Returned {
		const format = "The user opened the earlier form %s again to send this message about it. They have not changed the answers that they submitted then."
		delivery.Result.Notices = []string{fmt.Sprintf(format, safe.Line(c.request.Amends))}
	}
	if notice := c.outOfDateNotice(result); notice != "" {
		delivery.Superseded = true
		delivery.Result.Notices = slices.Insert(delivery.Result.Notices, 0, notice)
	}
	for _, h := range c.receipt.uncollected {
		reminder := fmt.Sprintf(`An earlier form in this project, "%s", was answered but never collected. If it is yours, %s`,
			safe.Line(h.Title), c.policy.HowToCollect(h.ID))
		delivery.Reminders = append(delivery.Reminders, reminder)
	}
}

func (c *Call) uncollected() []store.Header {
	if c.policy.HowToCollect == nil {
		return nil
	}
	news := c.store.News(store.Uncollected, c.request.Key())
	return news[:min(len(news), maxReminders)]
}

// outOfDateNotice goes with every delivery of a result that the person has since
// amended. It says what changed, unless the amendment's own notice comes with it.
func (c *Call) outOfDateNotice(result answer.Result) string {
	id, replacement := decisions.Replacement(c.store, c.request.Header)
	c.receipt.replacement = id
	if id == "" {
		return ""
	}
	notice := "These answers are out of date: the user has amended them in form " + safe.Line(id) + "."
	if replacement == nil {
		return notice
	}
	changes := decisions.Changes(c.request.Form, &result, *replacement)
	toldBelow := slices.ContainsFunc(c.receipt.amended, func(h store.Header) bool { return h.ID == id && h.Amends == c.ID() })
	switch {
	case changes == "":
		return "" // The person looked the answers over and left them as they were.
	case toldBelow:
		return notice
	}
	return notice + " Go by the new ones.\n" + changes
}

// amendments words the project's amendments, and lists those that this uses up.
// One that cannot be read stays, for a parley that can.
func (c *Call) amendments() (notices []string, told []store.Header) {
	for _, h := range c.store.News(store.Amended, c.request.Key()) {
		request, requestErr := c.store.Request(h.ID)
		result, resultErr := c.store.Result(h.ID)
		if err := cmp.Or(requestErr, resultErr); err != nil {
			c.store.Report(err)
			continue
		}
		told = append(told, h)
		notices = append(notices, amendmentNotices(request, result)...)
	}
	return notices, told
}

// amendmentNotices is one notice, or none for an amendment that changes nothing.
func amendmentNotices(amendment store.Request, result answer.Result) []string {
	changes := decisions.Changes(amendment.Form, amendment.Earlier, result)
	if changes == "" {
		return nil
	}
	const format = "The user has changed their answers to the earlier form \"%s\" (%s). Go by the new ones.\n%s"
	return []string{fmt.Sprintf(format, safe.Line(amendment.Title), amendment.Amends, changes)}
}
