package host

func init() {
	installer := extension{
		hostName:    "selesai",
		ownTool:     "question",
		userRoot:    selesaiUserRoot(),
		projectRoot: inProject(".selesai"),
		// Selesai is a fork of pi, and also loads what the user installed for pi.
		otherRoots: []location{piUserRoot()},
		twinRoot:   piUserRoot(),
	}
	register(Host{
		Name:        "selesai",
		DisplayName: "Selesai",
		Program:     "selesai",
		rank:        20,
		installer:   installer,
		ownTool:     installer.ownTool,
		only:        parts{extensionOnly{installer}},
	})
}

func selesaiUserRoot() location {
	return folderFrom("SELESAI_CODING_AGENT_DIR", inHome(".selesai/agent"))
}
