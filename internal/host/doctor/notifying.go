package doctor

import (
	"context"
	"fmt"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/notify"
	"github.com/parley/parley/internal/store"
)

const notifyingHeading = "Notifications\n"

// Notifying is what decides whether the person is notified.
type Notifying struct {
	Settings config.Settings
	Path     string // Path is that of the settings file.
	NoStore  bool
}

func (n Notifying) section(st *store.Store) string {
	section := notifyingHeading + n.obstacles()
	for _, way := range notify.Ways(n.Settings) {
		healthy := fmt.Sprintf("set, for a form that has waited for %v; `parley doctor --notify` sends a test", n.Settings.Notify.After)
		section += verdict(string(way), st.TroubleWith(way), healthy)
	}
	return section + n.backgroundLines(st)
}

// Test sends a test notification by each way. passed is false if a form's would not arrive.
func (n Notifying) Test(ctx context.Context, st *store.Store) (report string, passed bool) {
	obstacles := n.obstacles()
	report = notifyingHeading + obstacles
	passed = obstacles == ""
	for _, way := range notify.Ways(n.Settings) {
		healthy := "the server took the test notification, so it should be on your phone"
		if way == store.Command {
			healthy = "the test notification was sent"
		}
		trouble := notify.Test(ctx, st, n.Settings, way)
		report += verdict(string(way), trouble, healthy)
		passed = passed && trouble == ""
	}
	return report + n.backgroundLines(st), passed
}

// obstacles are the lines that say why nothing at all is notified.
func (n Notifying) obstacles() (lines string) {
	if n.NoStore {
		lines += fails("storing", "off, so nothing is notified; `parley config` shows the current settings")
	}
	switch {
	case n.Settings.Notify.IsSet():
	case len(n.Settings.Findings()) > 0:
		lines += fails("notifier", "none is set; if you have set notify.ntfy or notify.command, see what is wrong under Settings above")
	default:
		lines += fails("notifier", "none is set; to be notified of waiting forms, set `ntfy` or `command` under [notify] in "+n.Path)
	}
	return lines
}

func (n Notifying) backgroundLines(st *store.Store) (lines string) {
	isSet := n.Settings.Notify.IsSet()
	address := n.Settings.Web.URL
	if trouble := st.TroubleWith(store.Starting); trouble != "" && (isSet || address != "") {
		lines += fails("process", trouble)
	}
	switch {
	case address != "":
		lines += verdict("link", st.TroubleWith(store.Serving), "leads to "+address)
	case isSet:
		lines += fails("link", "none, because web.url is not set; a notification only tells you to run `parley inbox`")
	}
	return lines
}

func verdict(name, trouble, healthy string) string {
	if trouble != "" {
		return fails(name, trouble)
	}
	return works(name, healthy)
}
