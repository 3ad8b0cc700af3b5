package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/text/safe"
)

// edit opens text in the person's editor and hands the outcome to accept.
// If what they saved cannot be taken, its file stays and the error names it.
func (t *Terminal) edit(ctx context.Context, text string, accept func(string) error) error {
	file, err := os.CreateTemp("", "parley-*.md")
	if err != nil {
		return fmt.Errorf("cannot start the editor: %w", err)
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("cannot start the editor: %w", errors.Join(err, os.Remove(file.Name())))
	}
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), defaultEditor)
	// A deadline waits for the editor; only a cancel, which means that the process must go, ends it.
	editing, stop := context.WithCancel(context.Background())
	defer stop()
	defer context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			stop()
		}
	})()
	command := editorCommand(editing, editor, file.Name())
	command.Stdin, command.Stdout, command.Stderr = t.In, t.Out, t.Out
	failure := command.Run()
	saved, err := os.ReadFile(file.Name())
	if err != nil {
		return fmt.Errorf("cannot read the editor's file: %w", err)
	}
	edited := safe.Newlines(string(saved))
	if !strings.HasSuffix(text, "\n") {
		edited = strings.TrimSuffix(edited, "\n") // editors add one
	}
	// A signal or a hang-up can reach the editor before it reaches ctx. What was saved by then counts.
	killed := command.ProcessState != nil && !command.ProcessState.Exited()
	switch cutOff := editing.Err() != nil || killed || !Is(t.In); {
	case failure != nil && !cutOff:
		err = fmt.Errorf("the editor %q failed (%w); set $VISUAL or $EDITOR to change it.", editor, failure) //nolint:staticcheck // shown as a sentence
	case !utf8.ValidString(edited):
		err = errors.New("the editor did not save UTF-8.") //nolint:staticcheck // shown as a sentence
	default:
		err = accept(edited)
	}
	if err != nil && edited != text {
		return fmt.Errorf("%w What you saved is in %s", err, file.Name())
	}
	return errors.Join(err, os.Remove(file.Name()))
}
