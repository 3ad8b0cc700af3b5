// Package web serves the inbox and its forms to a browser on loopback. The page
// draws what it is sent and sends actions, and the sheet applies the rules.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/history"
)

// idleCheck is the longest that a server outlasts its store or its idle time.
const idleCheck = 5 * time.Second

// Options configure a server.
type Options struct {
	// Port beats the one in the settings, unless it is nil. With 0, or with neither, the
	// server takes the last one's port if that is free, so that open pages find it again.
	Port     *int
	Idle     time.Duration // The server exits when it has been unused for this long. With 0 it never does.
	Settings *config.File
	// Beside starts work that runs for as long as this server does, unless its store is a temporary one.
	// isWatched reports whether a page is open. It may be nil.
	Beside func(isWatched func() bool) (stop func())
	// Ready is told the address: this server's, or that of one already running, whereupon Serve returns.
	Ready func(address store.Address, ours bool) error
}

type server struct {
	store    *store.Store
	settings *config.File
	address  store.Address
	lastUsed atomic.Int64
	// lastListed is when a page last asked for the waiting forms.
	lastListed atomic.Int64

	windows    place.Windows
	amendments amendments
	index      *history.Index
	staged     sync.Map // This holds a stagedFile for each ticket.
	ledgers    sync.Map // This holds a ledger for each form.

	mutex  sync.Mutex
	recent []store.Request // Requests never change, and a large one is slow to read.
}

// Serve runs the store's one web server until ctx ends or it is idle.
func Serve(ctx context.Context, st *store.Store, opts Options) error {
	var listener net.Listener
	address, release, err := st.AnnounceWeb(func(lastPort int) (store.Address, error) {
		var err error
		listener, err = opts.listen(webSettings(st, opts.Settings).Port, lastPort)
		if err != nil {
			return store.Address{}, err
		}
		return opts.address(listener), nil
	})
	if listener != nil {
		defer func() { _ = listener.Close() }()
	}
	if err != nil {
		return err
	}
	if release == nil {
		return opts.Ready(address, false)
	}
	defer release()
	s := &server{store: st, settings: opts.Settings, address: address}
	s.lastUsed.Store(time.Now().UnixNano())
	defer s.amendments.dropLeft(st, 0)
	if opts.Beside != nil && st.Lasts() {
		defer opts.Beside(s.isWatched)()
	}
	httpServer := &http.Server{
		Handler:           signed(s.guard(s.routes())),
		ReadTimeout:       time.Minute,
		ReadHeaderTimeout: 10 * time.Second,
		MaxHeaderBytes:    maxHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	err = opts.Ready(address, true)
	proxied := proxyListener{store: st, server: httpServer, address: address}
	for err == nil && ctx.Err() == nil && st.HasWebAddress() && !s.idle(opts.Idle) {
		select {
		case err = <-failed:
		case <-ctx.Done():
		case <-time.After(min(idleCheck, max(opts.Idle, time.Second))):
		}
		if opts.Port == nil {
			proxied.follow(webSettings(st, opts.Settings).Port)
		}
	}
	closing, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	unfinished := httpServer.Shutdown(closing)
	if errors.Is(unfinished, context.DeadlineExceeded) {
		_ = httpServer.Close()
	}
	return err
}

// idle is false while a page is open, since pages poll, a caller waits on a form, or a pairing code is shown.
// Where a phone may come, any waiting form is enough, since a phone cannot start a server.
func (s *server) idle(limit time.Duration) bool {
	if s.store.Gone() {
		return true
	}
	if limit == 0 {
		return false
	}
	servesPhones := webSettings(s.store, s.settings).URL != ""
	isNeeded := func(form store.Listed) bool {
		return servesPhones || form.CallerWaiting || form.OnItsWay && s.settings.Read().HasRemote(form.Machine)
	}
	if slices.ContainsFunc(s.store.Waiting(), isNeeded) || s.store.Present(store.Pairing) {
		s.lastUsed.Store(time.Now().UnixNano())
	}
	return time.Since(time.Unix(0, s.lastUsed.Load())) > limit
}

func (s *server) routes() http.Handler {
	s.index = history.NewIndex(s.store, nil)
	site := sync.OnceValue(newSite)
	shell := func(w http.ResponseWriter, r *http.Request) { site().shell.ServeHTTP(w, r) }
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", shell)
	mux.HandleFunc("GET /forms/{id}", shell)
	mux.HandleFunc("GET /finished", shell)
	mux.HandleFunc("GET /finished/{id}", shell)
	mux.HandleFunc("GET /{path...}", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, r, http.StatusNotFound, noSuchPage.heading+".", noSuchPage)
	})
	mux.Handle("GET /page/", http.FileServerFS(embedded))
	mux.HandleFunc("GET /page/{version}/{name}", func(w http.ResponseWriter, r *http.Request) { site().serveFile(w, r) })
	mux.HandleFunc("GET "+manifestPath, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/manifest+json") // Go does not know this extension.
		http.FileServerFS(embedded).ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /api/inbox", s.inbox)
	mux.HandleFunc("GET /api/standing", s.standing)
	mux.Handle("GET /api/forms/{id}", s.onForm(s.describeAsReleased))
	mux.Handle("GET /api/forms/{id}/pages", s.onForm(s.describePages))
	mux.Handle("GET /api/forms/{id}/options", s.onForm(listOptions))
	mux.Handle("GET /api/forms/{id}/details", s.onForm(optionDetails))
	mux.Handle("GET /api/forms/{id}/offer", s.onForm(s.currentOffer))
	mux.Handle("GET /api/forms/{id}/state", s.onForm(s.currentState))
	mux.Handle("GET /api/forms/{id}/text", s.onForm(renderFile))
	mux.HandleFunc("GET /api/forms/{id}/files/{file}", s.serveFile)
	mux.Handle("POST /api/forms/{id}/attachments", patiently(s.onForm(s.upload)))
	mux.Handle("POST /api/forms/{id}/actions", s.onForm(s.actAsReleased))
	mux.Handle("POST /api/forms/{id}/batch", s.onForm(s.actOnBatch))
	mux.Handle("POST /api/forms/{id}/reading", s.onForm(readValue))
	mux.HandleFunc("POST /api/forms/{id}/leave", s.leaveAmendment)
	mux.Handle("POST /api/askers/{id}/show", atDeskOnly(s.showAsker))
	mux.HandleFunc("GET /api/finished", s.listFinished)
	mux.Handle("GET /api/finished/{id}", s.onFinished(s.readFinished))
	mux.Handle("POST /api/finished/{id}/amend", s.onFinished(s.amend))
	mux.Handle("POST /api/finished/{id}/forget", s.onFinished(s.forget))
	return mux
}
