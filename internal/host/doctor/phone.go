package doctor

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store"
)

// phoneSection says whether a phone could get in. It does not try the proxy.
func phoneSection(st *store.Store, settings *config.File) string {
	web := settings.Read().Web
	if web.URL == "" {
		return "Phone\n" + fails("server", "not set up; it needs `port` and `url` under [web] in the settings")
	}
	return "Phone\n" + serverLine(st, settings, web) + devicesLine(st)
}

func serverLine(st *store.Store, settings *config.File, web config.Web) string {
	if err := (place.Presenter{Store: st, Settings: settings}).PhoneTrouble(); err != nil {
		return fails("server", err.Error())
	}
	state := "not running now"
	if st.Present(store.WebServer) {
		state = "running"
	}
	return works("server", fmt.Sprintf("%s; your proxy must forward %s to 127.0.0.1:%d", state, web.URL, web.Port))
}

func devicesLine(st *store.Store) string {
	devices, err := st.Devices()
	if err != nil {
		return fails("devices", err.Error()+"; no device gets in")
	}
	if len(devices) == 0 {
		return fails("devices", "none is paired; run `parley pair`")
	}
	var names []string
	for _, device := range devices {
		names = append(names, device.Name)
	}
	return works("devices", strings.Join(names, ", "))
}
