//go:build e2e

package e2e

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// bidi drives a tab of Firefox by WebDriver BiDi, one command at a time.
type bidi struct {
	socket  *websocket.Conn
	context string // This is the tab's id.
}

// firefox starts a headless Firefox with a scratch profile.
func firefox(t *testing.T, w *World) *tab {
	needOnlyLoopback(t)
	command := w.Command(program(t, "firefox-esr"), "--headless", "--no-remote", "--profile", w.Home, "--remote-debugging-port", "0", "--remote-allow-system-access")
	process := Launch(t, command)
	listening := regexp.MustCompile(`ws://\S+\n`)
	Until(t, func() bool { return listening.MatchString(process.Err.String()) }, process.Err.String)
	socket, _, err := websocket.Dial(t.Context(), strings.TrimSpace(listening.FindString(process.Err.String()))+"/session", nil)
	Must(t, err)
	socket.SetReadLimit(-1)
	browser := bidi{socket: socket}
	_, err = browser.call("session.new", object{"capabilities": object{}})
	Must(t, err)
	// A Firefox that is killed leaves its other processes writing to the profile.
	t.Cleanup(func() {
		_, _ = browser.call("browser.close", object{})
		process.Exits(0)
	})
	return browser.newTab(t)
}

// needOnlyLoopback keeps Firefox from its makers' services, which it calls on every start.
func needOnlyLoopback(t *testing.T) {
	addresses, err := net.InterfaceAddrs()
	Must(t, err)
	for _, address := range addresses {
		if !address.(*net.IPNet).IP.IsLoopback() {
			t.Fatal("Firefox must have no network but loopback; run scripts/e2e as root, or `unshare --map-root-user scripts/e2e -run Firefox`")
		}
	}
}

// newTab opens a tab in a window of its own, so that it is in view whatever the other tabs do.
func (f bidi) newTab(t *testing.T) *tab {
	created, err := f.call("browsingContext.create", object{"type": "window"})
	Must(t, err)
	opened := &tab{t: t, driver: bidi{f.socket, created.Get("context").String()}}
	return opened.must(opened.resize(1280, 800))
}

// call sends a command and returns its result. No events are asked for, so the next message is the reply.
func (f bidi) call(method string, params object) (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	if err := wsjson.Write(ctx, f.socket, object{"id": 1, "method": method, "params": params}); err != nil {
		return gjson.Result{}, err
	}
	_, message, err := f.socket.Read(ctx)
	reply := gjson.ParseBytes(message)
	if reply.Get("error").Exists() {
		err = fmt.Errorf("%s: %s", method, reply.Get("message"))
	}
	return reply.Get("result"), err
}

// tell sends the tab a command that has no result.
func (f bidi) tell(method string, params object) error {
	params["context"] = f.context
	_, err := f.call(method, params)
	return err
}

func (f bidi) navigate(address string) error {
	return f.tell("browsingContext.navigate", object{"url": address, "wait": "complete"})
}

func (f bidi) resize(width, height int64) error {
	return f.tell("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f bidi) valueOf(script string) (gjson.Result, error) {
	outcome, err := f.call("script.evaluate", object{"expression": script, "target": object{"context": f.context}, "awaitPromise": true})
	if thrown := outcome.Get("exceptionDetails.text"); thrown.Exists() {
		err = errors.New(thrown.String())
	}
	return outcome.Get("result"), err
}

func (f bidi) evaluate(script string) (string, error) {
	result, err := f.valueOf(script)
	return result.Get("value").String(), err
}

var webDriverKeys = strings.NewReplacer(kb.Enter, "\ue006", kb.Tab, "\ue004", kb.Escape, "\ue00c", kb.Backspace, "\ue003", kb.End, "\ue010", kb.Home, "\ue011",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015")

func (f bidi) typeKeys(keys string) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.perform("key", actions...)
}

// perform acts with the "key" or the "pointer" device.
func (f bidi) perform(device string, actions ...object) error {
	return f.tell("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

var (
	buttonDown = object{"type": "pointerDown", "button": 0}
	buttonUp   = object{"type": "pointerUp", "button": 0}
)

func pointerTo(x, y float64) object { return object{"type": "pointerMove", "x": int(x), "y": int(y)} }

func (f bidi) clickAt(x, y float64) error {
	return f.perform("pointer", pointerTo(x, y), buttonDown, buttonUp)
}

// pickFiles does what the person does in the browser's file picker.
func (f bidi) pickFiles(paths ...string) error {
	input, err := f.valueOf(`document.querySelector("[type=file]")`)
	if err != nil {
		return err
	}
	return f.tell("input.setFiles", object{"element": object{"sharedId": input.Get("sharedId").String()}, "files": paths})
}

var firefoxThemes = map[string]int{"dark": 0, "light": 1}

// preferTheme changes Firefox's own setting, from a script in its window.
func (f bidi) preferTheme(name string) error {
	tree, err := f.call("browsingContext.getTree", object{"moz:scope": "chrome"})
	if err != nil {
		return err
	}
	window := bidi{f.socket, tree.Get("contexts.0.context").String()}
	_, err = window.evaluate(fmt.Sprintf(`Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", %d)`, firefoxThemes[name]))
	return err
}

func (f bidi) wholePicture() ([]byte, error) {
	picture, err := f.call("browsingContext.captureScreenshot", object{"context": f.context, "origin": "document"})
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(picture.Get("data").String())
}
