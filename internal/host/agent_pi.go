package host

func init() {
	register(Host{
		Name:        "pi",
		DisplayName: "pi",
		Program:     "pi",
		rank:        10,
		installer: extension{
			hostName:    "pi",
			userRoot:    piUserRoot(),
			projectRoot: inProject(".pi"),
			twinRoot:    selesaiUserRoot(),
		},
		plugin: piPackage(),
	})
}

func piUserRoot() location {
	return folderFrom("PI_CODING_AGENT_DIR", inHome(".pi/agent"))
}
