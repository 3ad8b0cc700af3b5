package place

// underZellij stands for the asker's pane in zellij, whose commands name no pane.
const underZellij = "zellij"

// Inside is a pane that was opened for a form, as the process in it sees it. The zero value is no such pane.
type Inside struct {
	Under string // Under is the asker's pane.
	Zoom  bool   // Zoom says that the asker's pane was zoomed.

	formsShown  int
	zellijLimit int
}

// Fit makes the pane as tall as the form that it is about to show. size gives its columns and rows.
func (in *Inside) Fit(size func() (width, height int), rows Measure) {
	in.formsShown++
	switch {
	case in.Under == underZellij:
		if in.formsShown == 1 {
			_, half := size()
			in.zellijLimit = paneLimit(2 * half)
		}
		fitZellijPane(in.zellijLimit, size, rows)
	case in.Under != "" && in.formsShown > 1:
		// tmux opened the pane at the height of its first form.
		fitTmuxPane(in.Under, rows)
	}
}

// GiveBack restores what the pane's closing would not. It may end the process, so it comes last.
func (in *Inside) GiveBack() {
	switch {
	case in.Under == "", in.Under == underZellij:
	case in.Zoom:
		closeTmuxPane(in.Under)
	default:
		closeTmuxPane("")
	}
}
