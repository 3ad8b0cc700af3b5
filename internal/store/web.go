package store

import "fmt"

// Address is how to reach the store's web server.
type Address struct {
	Version int    `json:"version"`
	Port    int    `json:"port"`
	Token   string `json:"token"`
	// Reads is the newest format that the server reads. An older release wrote none.
	Reads int `json:"reads,omitempty"`
	// Process is the server's process id, and Settings the path of the file that it follows. An older release wrote neither.
	Process  int    `json:"process,omitempty"`
	Settings string `json:"settings,omitempty"`
	// PortIsFixed says that a flag named the port, so that the server does not follow the one in the settings.
	PortIsFixed bool `json:"portIsFixed,omitempty"`
	// ProxyPort is a second port, on which it listens because the settings named that one after it had started.
	ProxyPort int `json:"proxyPort,omitempty"`
}

// CanShow reports whether the server can read a form.
func (a Address) CanShow(h Header) bool { return h.Version <= max(a.Reads, firstFormat) }

// Link opens a form, or with no id the inbox. It holds the token, so it is for the person alone.
func (a Address) Link(id string) string {
	if id != "" {
		id = "forms/" + id
	}
	return fmt.Sprintf("http://127.0.0.1:%d/%s?token=%s", a.Port, id, a.Token)
}

func (s *Store) webPath() string { return s.Path("web.json") }

func (s *Store) lastAddress() (a Address) {
	s.Report(s.read(s.webPath(), func() bool { return a.Token != "" }, &a))
	return a
}

// WebAddress returns the address of the web server, if one is running.
func (s *Store) WebAddress() (a Address, running bool) {
	if s.Present(WebServer) {
		a = s.lastAddress()
	}
	return a, a.Token != ""
}

// AnnounceWeb makes the caller the store's one web server: listen gets the
// last server's port and returns the new address. If another server is
// running, that one's address comes back and release is nil.
func (s *Store) AnnounceWeb(listen func(lastPort int) (Address, error)) (a Address, release func(), err error) {
	err = s.locked(func() error {
		a = s.lastAddress()
		if s.present(WebServer) {
			return nil
		}
		a, err = listen(a.Port)
		if err != nil {
			return err
		}
		a.Version = firstFormat
		a.Reads = newestFormat
		err = write(s.webPath(), a)
		if err == nil {
			release, err = s.Announce(WebServer)
		}
		return err
	})
	return a, release, err
}

// UpdateWeb replaces the address. Only the running server may call it.
func (s *Store) UpdateWeb(a Address) error {
	return s.locked(func() error { return write(s.webPath(), a) })
}

// HasWebAddress is false once a running server's store has been removed. On Windows
// that store is not [Store.Gone], since the server's lock keeps the directory.
func (s *Store) HasWebAddress() bool { return exists(s.webPath()) }

// Gone reports whether the store's directory has been removed.
func (s *Store) Gone() bool { return !exists(s.Dir) }
