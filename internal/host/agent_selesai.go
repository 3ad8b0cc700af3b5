package host

func init() {
	register(Host{
		Name:        "selesai",
		DisplayName: "Selesai",
		Program:     "selesai",
		rank:        20,
		installer: extension{
			hostName:    "selesai",
			userRoot:    folderFrom("SELESAI_CODING_AGENT_DIR", inHome(".selesai/agent")),
			projectRoot: inProject(".selesai"),
			// Selesai is a fork of pi, and also loads what the user installed for pi.
			otherRoots: []location{piUserRoot()},
		},
	})
}
