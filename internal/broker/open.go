package broker

import (
	"cmp"
	"fmt"
	"os"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// Asking is a form to ask, and who asks it.
type Asking struct {
	Form     form.Form // Form must have been checked by package form.
	Warnings []form.Warning
	Earlier  *answer.Result // Earlier is a result of the same form, which is filled in and then replaced. Form then has its copies of that time.
	Review   bool           // Review asks for the review even with one question.
	Demo     bool           // Demo marks a form whose answers mean nothing.

	Directory    string
	Agent        string
	Conversation string
	// Asker tells one conversation from another in the inbox. It is needed only where Conversation is not known.
	Asker string
	// Ticket names a form that the caller asked before. If that is this same form, the call goes back to it.
	Ticket string

	notice   string // This is for the person, when the form opens on the caller's own screen.
	uncopied error  // This is why the files are in memory, though there is a store.
}

func (a Asking) request(id string) store.Request {
	body := store.Body{Form: a.Form, Warnings: a.Warnings}
	if a.Earlier != nil {
		// Notices quote other forms, which must not outlive being forgotten.
		earlier := *a.Earlier
		earlier.Notices = nil
		body.Earlier = &earlier
	}
	request := store.RequestWithID(id, body, store.OriginOf(a.Directory, a.Agent, a.Conversation))
	request.Asker = cmp.Or(a.Conversation, a.Asker)
	request.Pane = store.Pane{Server: os.Getenv("TMUX"), ID: os.Getenv("TMUX_PANE")}
	request.Review = a.Review
	request.Demo = a.Demo
	return request
}

// Policy is how a door's callers differ from those of other doors.
type Policy struct {
	// UI is one of the places of package place. Terminal and Plain mean the caller's own screen.
	UI string
	// Fresh joins no earlier asking of the form, and restores no draft.
	Fresh bool
	// Polls says that the caller waits in several calls.
	Polls bool
	// ShowsLinks allows a browser link in a placement. It must be false if a model would read the link.
	ShowsLinks bool
	// HowToCollect words how the caller gets the result of a form. Without it, the
	// caller is not reminded of answers that nobody has collected.
	HowToCollect func(id string) string
	// Limit bounds the text of a delivery.
	Limit Limit
	// HowToRead words how the caller gets a ticket to [Broker.Page]. Without it, a cut text names only files.
	HowToRead func(ticket string) string
	// TakesPictures says that the caller's model gets [Delivery.Pictures] with the text.
	TakesPictures bool
	// Wakes names the caller's conversation, if a [Watch] can wake it.
	Wakes string
}

func (p Policy) onOwnScreen() bool { return p.UI == place.Terminal || p.UI == place.Plain }

// Open copies a form's files and stores it, or joins the one that it is a retry of. A file that cannot be
// shown gives a [*form.Error]. If the form can be shown nowhere for want of a store, the error wraps [place.ErrNowhere].
func (b *Broker) Open(asking Asking, policy Policy) (*Call, error) {
	id := sheet.NewID()
	folder, err := b.copyFiles(&asking, id, policy)
	if err != nil {
		return nil, err
	}
	request := b.request(asking, id)
	request.Files = folder
	if b.ticketNames(asking.Ticket, request) {
		_ = request.Files.Prune(nil) // The form that the ticket names has the same copies.
		return b.Resume(asking.Ticket, policy)
	}
	b.withdrawIfStale(asking.Ticket, request)
	call, err := b.open(request, policy)
	if err != nil {
		_ = request.Files.Prune(nil)
		return nil, err
	}
	call.notice = asking.notice
	call.unstored = cmp.Or(call.unstored, asking.uncopied)
	return call, nil
}

// request puts an asking into its project.
func (b *Broker) request(asking Asking, id string) store.Request {
	request := asking.request(id)
	if b.Keeps() && !asking.Demo {
		request.ProjectKey = b.shared.ClaimProject(osutil.FindProject(asking.Directory))
	}
	return request
}

func (b *Broker) ticketNames(ticket string, request store.Request) bool {
	if ticket == "" {
		return false
	}
	st, err := b.storeForOthers()
	if err != nil {
		return false
	}
	h, err := st.Header(store.IDOf(ticket))
	return err == nil && h.FormKey == request.FormKey
}

// Amend opens a past form again, with its latest answers filled in.
func (b *Broker) Amend(id string, policy Policy) (*Call, error) {
	if !b.Keeps() {
		return nil, ErrUnknown
	}
	request, err := decisions.Amendment(b.shared, store.IDOf(id))
	if err != nil {
		return nil, err
	}
	return b.open(request, policy)
}

func (b *Broker) open(request store.Request, policy Policy) (*Call, error) {
	call := &Call{broker: b, policy: policy, request: request, opened: true}
	if policy.onOwnScreen() {
		// The caller's own screen works without a store.
		call.storeIfPossible()
		return call, nil
	}
	if policy.UI == place.Inbox && !b.Keeps() {
		return nil, fmt.Errorf("%w (the inbox needs the store, and storing is turned off)", place.ErrNowhere)
	}
	st, err := b.storeForOthers()
	if err == nil {
		err = call.storeIn(st)
	}
	if err != nil {
		return nil, cannotStore(err)
	}
	return call, nil
}

// Resume goes back to a form by its id or ticket.
func (b *Broker) Resume(ticket string, policy Policy) (*Call, error) {
	st, err := b.storeForOthers()
	if err != nil {
		return nil, err
	}
	claim, err := st.Claim(store.IDOf(ticket))
	if err != nil {
		return nil, err
	}
	b.idle.release(policy.Wakes, func(held store.Header) bool { return held.ID == claim.ID })
	call := &Call{broker: b, policy: policy}
	call.take(st, claim)
	return call, nil
}
