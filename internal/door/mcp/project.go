package mcp

import (
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// An editor may start the server in the home folder, for every project alike. It then names its open folders as roots.

const (
	rootsKey = "roots"
	// rootsPatience keeps a host that does not reply from holding up a form.
	rootsPatience = 2 * time.Second
)

func isProject(directory string) bool { return osutil.UnknownProject(directory) == "" }

func (s *server) needsRoots(request *sdk.CallToolRequest) bool {
	can := request.ClientCapabilities()
	return !isProject(s.NamedDirectory) && !isProject(s.WorkingDirectory()) && can != nil && can.RootsV2 != nil
}

// mustAskForRoots reports whether a call has to be sent again with the host's roots. On the older protocol the server fetches them itself.
func (s *server) mustAskForRoots(request *sdk.CallToolRequest) bool {
	isFirstRound := request.Params.InputResponses == nil && request.Params.RequestState == ""
	return isFirstRound && !hasOlderProtocol(request) && s.needsRoots(request)
}

func askForRoots() *sdk.CallToolResult {
	return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{rootsKey: &sdk.ListRootsParams{}}}
}

// directory is where a call's agent works. The roots are read for each call, because the person can open another folder.
func (s *server) directory(ctx context.Context, request *sdk.CallToolRequest) string {
	candidates := []string{s.NamedDirectory, s.WorkingDirectory()}
	if s.needsRoots(request) {
		candidates = append(candidates, rootsOf(ctx, request)...)
	}
	if found := slices.IndexFunc(candidates, isProject); found >= 0 {
		return candidates[found]
	}
	return s.WorkingDirectory()
}

// rootsOf lists the host's roots that are folders of this machine.
func rootsOf(ctx context.Context, request *sdk.CallToolRequest) []string {
	listed, _ := request.Params.InputResponses[rootsKey].(*sdk.ListRootsResult)
	if hasOlderProtocol(request) {
		patient, stop := context.WithTimeout(ctx, rootsPatience)
		defer stop()
		listed, _ = request.Session.ListRoots(patient, nil) // A host may refuse, though it said that it has roots.
	}
	if listed == nil {
		return nil
	}
	var folders []string
	for _, root := range listed.Roots {
		if address, err := url.Parse(root.URI); err == nil && address.Scheme == "file" {
			folders = append(folders, localPath(address.Path))
		}
	}
	return folders
}

// localPath drops the slash that a file address has before a Windows drive.
func localPath(path string) string {
	if onDrive := strings.TrimPrefix(path, "/"); filepath.VolumeName(onDrive) != "" {
		path = onDrive
	}
	return filepath.Clean(path)
}
