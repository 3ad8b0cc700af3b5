package web

import (
	"crypto/subtle"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"
)

const (
	// maxBodyBytes holds the longest answer with every byte escaped.
	maxBodyBytes   = 6*form.MaxAnswerBytes + 1024
	maxHeaderBytes = 64 << 10

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	askForLink = "This page needs parley's current link. Run `parley web` to get it."
)

// publicFiles need no token, since the page that asks for one uses them.
var publicFiles = []string{"/page/base.css", "/page/icon.svg"}

// isPage reports whether a link with the token may lead on to a path.
func isPage(path string) bool {
	isUnder := func(folder string) bool {
		id, found := strings.CutPrefix(path, folder)
		return found && store.ValidID(id)
	}
	return path == "/finished" || isUnder("/forms/") || isUnder("/finished/")
}

// guard lets only the owner through: the holder of the token, on our own origin.
func (s *server) guard(next http.Handler) http.Handler {
	// Cookies ignore ports, so each server has a name of its own.
	cookieName := fmt.Sprintf("parley-%d", s.address.Port)
	isToken := func(given string) bool {
		return subtle.ConstantTimeCompare([]byte(given), []byte(s.address.Token)) == 1
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		origin := r.Header.Get("Origin")
		reads := r.Method == http.MethodGet || r.Method == http.MethodHead
		cookie, noCookie := r.Cookie(cookieName)
		switch {
		case r.Host != fmt.Sprintf("127.0.0.1:%d", s.address.Port) && r.Host != fmt.Sprintf("localhost:%d", s.address.Port):
			http.Error(w, "This is not parley's address.", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || !reads):
			http.Error(w, "Only parley's own page may do that.", http.StatusForbidden)
		case reads && isToken(r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: cookieName, Value: s.address.Token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
			place := "/"
			if isPage(r.URL.Path) {
				place = r.URL.Path
			}
			sendOn(w, r, place)
		case reads && slices.Contains(publicFiles, r.URL.Path):
			next.ServeHTTP(w, r)
		case noCookie != nil || !isToken(cookie.Value):
			refuse(w, r, http.StatusUnauthorized, askForLink, needsLink)
		case r.ContentLength > bodyLimit(r.URL.Path):
			http.Error(w, "The request is too large.", http.StatusRequestEntityTooLarge)
		default:
			s.lastUsed.Store(time.Now().UnixNano())
			r.Body = http.MaxBytesReader(w, r.Body, bodyLimit(r.URL.Path))
			next.ServeHTTP(w, r)
		}
	})
}
