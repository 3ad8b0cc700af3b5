package store

import (
	"slices"
	"strconv"

	"github.com/parley/parley/internal/osutil"
)

// A project's key names its shelf and its news. It starts as the hash of the project's path, which
// is all that an older release knows. A repository claims its key, and keeps it wherever it is moved.

const projectsDir = "projects"

// ProjectKey finds a project's key. It writes nothing.
func (s *Store) ProjectKey(project osutil.Project) string {
	if project.Unknown != "" {
		return Key(project.Root)
	}
	for _, pointer := range s.pointersOf(project) {
		if key := readKey(pointer); key != "" {
			return key
		}
	}
	key := Key(project.Root)
	for count := 2; exists(s.takenPath(key)); count++ {
		key = Key(project.Root, strconv.Itoa(count))
	}
	return key
}

// ClaimProject is ProjectKey, and also ties the key to the project's repository, in which it
// writes a token. Where that fails, the project goes on being known by its path.
func (s *Store) ClaimProject(project osutil.Project) string {
	key := s.ProjectKey(project)
	if project.GitDir == "" || s.hasClaimed(project, key) {
		return key
	}
	_ = s.locked(func() error {
		if err := project.EnsureToken(); err != nil {
			return err
		}
		// Another process may have been first.
		key = s.ProjectKey(project)
		return s.writeClaim(project, key)
	})
	return key
}

// VisitProject is ClaimProject for one who only reads. It leaves alone a repository that has no decisions to take along.
func (s *Store) VisitProject(project osutil.Project) string {
	if key := s.ProjectKey(project); !s.Shelf(key).Exists() {
		return key
	}
	return s.ClaimProject(project)
}

// pointersOf lists the files that can hold a repository's key. The one for its token comes
// first. The other is for its path and origin, by which a fresh clone finds the key.
func (s *Store) pointersOf(project osutil.Project) []string {
	if project.GitDir == "" {
		return nil
	}
	var pointers []string
	if token := project.Token(); token != "" {
		pointers = append(pointers, s.Path(projectsDir, "token-"+Key(token)))
	}
	if url := project.OriginURL(); url != "" {
		pointers = append(pointers, s.Path(projectsDir, "clone-"+Key(project.Root, url)))
	}
	return pointers
}

func (s *Store) takenPath(key string) string { return s.Path(projectsDir, "taken-"+key) }

// readKey returns "" for a file that is missing or damaged.
func readKey(pointer string) string {
	content, _ := osutil.ReadFile(pointer)
	if !isKey(string(content)) {
		return ""
	}
	return string(content)
}

func (s *Store) hasClaimed(project osutil.Project, key string) bool {
	isOutOfDate := func(pointer string) bool { return readKey(pointer) != key }
	return project.Token() != "" && exists(s.takenPath(key)) && !slices.ContainsFunc(s.pointersOf(project), isOutOfDate)
}

// writeClaim marks the key as taken last, so that a crash cannot shut a repository out of its own decisions.
func (s *Store) writeClaim(project osutil.Project, key string) error {
	for _, pointer := range s.pointersOf(project) {
		if err := writeRaw(pointer, []byte(key)); err != nil {
			return err
		}
	}
	return mark(s.takenPath(key), "")
}
