package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

// edit opens text in the person's editor and hands the outcome to accept.
// If what they saved cannot be taken, its file stays and the error names it.
func (t *Terminal) edit(ctx context.Context, text string, accept func(string) error) error {
	path, err := writeTemporary(text)
	if err != nil {
		return fmt.Errorf("cannot start the editor: %w", err)
	}
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), defaultEditor)
	failure := t.runEditor(ctx, editor, path)
	saved, err := osutil.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read the editor's file: %w", err)
	}
	edited := safe.Newlines(string(saved))
	if !strings.HasSuffix(text, "\n") {
		edited = strings.TrimSuffix(edited, "\n") // Editors add a final line break.
	}
	switch {
	case failure != nil:
		err = fmt.Errorf("the editor %q failed (%w); set $VISUAL or $EDITOR to change it.", editor, failure) //nolint:staticcheck // shown as a sentence
	case !utf8.ValidString(edited):
		err = errors.New("the editor did not save UTF-8.") //nolint:staticcheck // shown as a sentence
	default:
		err = accept(edited)
	}
	if err != nil && edited != text {
		return fmt.Errorf("%w What you saved is in %s", err, path)
	}
	return errors.Join(err, osutil.Remove(path))
}

// writeTemporary puts text in a new temporary file and returns its path.
func writeTemporary(text string) (string, error) {
	file, err := os.CreateTemp("", "parley-*.md")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	err = errors.Join(err, file.Close())
	if err != nil {
		return "", errors.Join(err, osutil.Remove(file.Name()))
	}
	return file.Name(), nil
}

// runEditor runs the editor on a file until it exits. An editor that was cut off
// by a cancel, a signal or a hang-up has not failed, so what it had saved counts.
func (t *Terminal) runEditor(ctx context.Context, editor, path string) error {
	// A deadline of ctx lets the person finish. Only a cancel ends the editor,
	// because it means that this process must exit.
	editing, stopEditor := context.WithCancel(context.Background())
	defer stopEditor()
	stopWatching := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			stopEditor()
		}
	})
	defer stopWatching()

	command := editorCommand(editing, editor, path)
	command.Stdin = t.In
	command.Stdout = t.Out
	command.Stderr = t.Out
	err := command.Run()

	// A signal or a hang-up can reach the editor before it cancels ctx.
	killed := command.ProcessState != nil && !command.ProcessState.Exited()
	hungUp := !Is(t.In)
	if editing.Err() != nil || killed || hungUp {
		return nil
	}
	return err
}
