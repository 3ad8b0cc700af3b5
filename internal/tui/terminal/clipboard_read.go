package terminal

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
)

const (
	// readPatience is for all the programs of one reading. PowerShell alone can take seconds to start.
	readPatience = 8 * time.Second
	// maxClippingBytes has room for the largest picture written in hexadecimal.
	maxClippingBytes = 2*form.MaxFileBytes + 1024
)

// Clipping is what the clipboard holds: a picture, files that were copied in a file manager, text, or none of these.
type Clipping struct {
	Picture   []byte
	Extension string   // Extension is that of the picture's format, such as "png".
	Paths     []string // A path may be a file: address.
	Text      string
}

// ClipboardReader returns what reads the clipboard, or nil where the person's own is out of reach. It starts no program itself.
func ClipboardReader() func() (Clipping, error) {
	var read func(context.Context) (Clipping, error)
	switch {
	case osutil.OverSSH():
		return nil
	case runtime.GOOS == "darwin":
		read = readWithAppleScript
	case runtime.GOOS == "windows", os.Getenv("WSL_DISTRO_NAME") != "":
		read = readWithPowerShell
	case os.Getenv("WAYLAND_DISPLAY") != "":
		read = readFromWayland
	case os.Getenv("DISPLAY") != "":
		read = readFromX
	default:
		return nil
	}
	return func() (Clipping, error) {
		ctx, cancel := context.WithTimeout(context.Background(), readPatience)
		defer cancel()
		return read(ctx)
	}
}

func readFromWayland(ctx context.Context) (Clipping, error) {
	clipping, err := readByType(ctx, []string{"wl-paste", "--list-types"}, []string{"wl-paste", "--no-newline", "--type"})
	if errors.Is(err, errNotInstalled) && os.Getenv("DISPLAY") != "" {
		if _, missing := exec.LookPath("xclip"); missing == nil {
			return readFromX(ctx)
		}
	}
	return clipping, err
}

func readFromX(ctx context.Context) (Clipping, error) {
	get := []string{"xclip", "-selection", "clipboard", "-o", "-t"}
	return readByType(ctx, append(slices.Clone(get), "TARGETS"), get)
}

// readByType takes the command that lists the clipboard's types, and the one that gets the type which is put after it.
func readByType(ctx context.Context, list, get []string) (Clipping, error) {
	listed, err := output(ctx, list...)
	if err != nil {
		return Clipping{}, err
	}
	types := strings.Fields(string(listed))
	// Files come first, since a file manager may also offer a file's icon.
	if slices.Contains(types, "text/uri-list") {
		addresses, err := output(ctx, append(get, "text/uri-list")...)
		if paths := linesWith(string(addresses), "file:"); paths != nil || err != nil {
			return Clipping{Paths: paths}, err
		}
	}
	for _, extension := range []string{"png", "jpeg", "webp", "gif"} {
		if slices.Contains(types, "image/"+extension) {
			picture, err := output(ctx, append(get, "image/"+extension)...)
			return Clipping{Picture: picture, Extension: extension}, err
		}
	}
	for _, kind := range []string{"text/plain;charset=utf-8", "UTF8_STRING", "text/plain"} {
		if slices.Contains(types, kind) {
			text, err := output(ctx, append(get, kind)...)
			return Clipping{Text: string(text)}, err
		}
	}
	return Clipping{}, nil
}

const appleScript = `if (clipboard info for «class furl») is not {} then return POSIX path of (the clipboard as «class furl»)
return the clipboard as «class PNGf»`

func readWithAppleScript(ctx context.Context) (Clipping, error) {
	printed, err := output(ctx, "osascript", "-e", appleScript)
	digits, isPicture := strings.CutPrefix(strings.TrimSpace(string(printed)), "«data PNGf")
	if err == nil && printed == nil {
		// Text is an extra, so without it the clipboard only counts as empty.
		text, _ := output(ctx, "env", "LC_CTYPE=UTF-8", "pbpaste")
		return Clipping{Text: string(text)}, nil
	}
	if err != nil || !isPicture {
		return Clipping{Paths: linesWith(string(printed), "/")}, err
	}
	picture, err := hex.DecodeString(strings.TrimSuffix(digits, "»"))
	return Clipping{Picture: picture, Extension: "png"}, err
}

const powerShellScript = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing;
$picture = [Windows.Forms.Clipboard]::GetImage();
if ($picture) {
$bytes = New-Object IO.MemoryStream;
$picture.Save($bytes, [Drawing.Imaging.ImageFormat]::Png);
[Console]::Out.Write([Convert]::ToBase64String($bytes.ToArray()))
}`

func readWithPowerShell(ctx context.Context) (Clipping, error) {
	script := strings.ReplaceAll(powerShellScript, "\n", " ")
	printed, err := output(ctx, "powershell.exe", "-NoProfile", "-NonInteractive", "-STA", "-Command", script)
	if err != nil || len(bytes.TrimSpace(printed)) == 0 {
		return Clipping{}, err
	}
	picture, err := base64.StdEncoding.DecodeString(string(bytes.TrimSpace(printed)))
	return Clipping{Picture: picture, Extension: "png"}, err
}

func linesWith(text, prefix string) []string {
	var found []string
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, prefix) {
			found = append(found, strings.TrimRight(line, "\r\n"))
		}
	}
	return found
}

var errNotInstalled = errors.New("is needed to read the clipboard, and is not installed")

// output is nil for a program that fails, since that is how each of them says that the clipboard has no such thing.
func output(ctx context.Context, program ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, program[0], program[1:]...)
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s %w", program[0], errNotInstalled)
	}
	if err != nil {
		return nil, fmt.Errorf("%s did not start: %w", program[0], err)
	}
	// A child of the program could keep the pipe open after the program has been stopped.
	defer context.AfterFunc(ctx, func() { _ = stdout.Close() })()
	printed, _ := io.ReadAll(io.LimitReader(stdout, maxClippingBytes+1))
	if len(printed) > maxClippingBytes {
		_ = command.Process.Kill()
	}
	err = command.Wait()
	switch {
	case len(printed) > maxClippingBytes:
		return nil, errors.New("what is on the clipboard is over the limit of 20 MiB")
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s did not read the clipboard in time", program[0])
	case err != nil, len(printed) == 0:
		return nil, nil
	}
	return printed, nil
}
