package host

// Advice is what the person should know after setup: what it did about the host's
// own question tool and about approvals, and which flags would do more.
func (h Host) Advice(opts Options) []string {
	var advice []string
	for _, sentence := range []string{h.aboutOwnTool(opts), h.aboutApproval(opts), h.aboutObstacles(opts), h.PluginAdvice(opts)} {
		if sentence != "" {
			advice = append(advice, sentence)
		}
	}
	return advice
}

func (h Host) aboutOwnTool(opts Options) string {
	own := h.DisplayName + "'s own " + h.ownTool + " tool"
	switch {
	case h.hooks != nil && opts.NoHooks && h.pluginState(opts) == pluginOn:
		return "Without hooks, an answer wakes no conversation."
	case h.hooks != nil && opts.NoHooks:
		return "Without hooks, the questions of " + own + " do not reach parley, and an answer wakes no conversation."
	case h.hooks != nil && opts.Only:
		return "--only changes nothing here: the questions of " + own + " are parley forms too."
	case h.hooks != nil:
		return "The questions of " + own + " also appear in `parley inbox`. To turn that off, run setup again with --no-hooks."
	case h.only == nil && opts.Only:
		return "--only changes nothing here: parley knows of no question tool to turn off in " + h.DisplayName + "."
	case h.only == nil:
		return ""
	case opts.Only || h.only.present(opts):
		return own + " is turned off, so its questions come through parley."
	}
	return "The questions of " + own + " do not reach parley. Add --only to turn it off."
}

func (h Host) aboutApproval(opts Options) string {
	switch {
	case h.approval != "":
		return h.approval
	case h.allow == nil && opts.Allow:
		return "--allow changes nothing here: " + h.DisplayName + " does not ask before it calls parley's tools."
	case h.allow == nil:
		return ""
	case opts.Allow || h.allow.present(opts):
		return "parley's two tools are approved in advance."
	}
	return "No permission was changed, so " + h.DisplayName + " may ask before it calls parley. Add --allow to approve parley's two tools in advance."
}

func (h Host) aboutObstacles(opts Options) string {
	if why := h.obstacleTo(opts); why != "" {
		return "But " + why + "."
	}
	if opts.Project && !h.tellsTrust {
		return "If the tool does not appear, trust this project in " + h.DisplayName + ": an agent may ignore a project's files until then."
	}
	return ""
}
