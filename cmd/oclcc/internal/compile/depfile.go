package compile

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
)

// dependencyOptions holds the -M options.
type dependencyOptions struct {
	only    bool // -M
	also    bool // -MD
	file    string
	targets []string // as they are to be written
	phony   bool
}

// rule returns a Make rule that has target depend on the sources and on the
// other files that were read.
func (d *dependencyOptions) rule(target string, sources, others []string) ([]byte, error) {
	targets := d.targets
	if len(targets) == 0 {
		quoted, err := quoteForMake(target)
		if err != nil {
			return nil, err
		}
		targets = []string{quoted}
	}
	var prerequisites, phony []string
	seen := map[string]bool{console.Stdio: true}
	for i, name := range slices.Concat(sources, others) {
		if seen[name] {
			continue
		}
		seen[name] = true
		quoted, err := quoteForMake(name)
		if err != nil {
			return nil, err
		}
		if prerequisites = append(prerequisites, quoted); d.phony && i >= len(sources) {
			phony = append(phony, "\n"+quoted+":\n")
		}
	}
	return fmt.Appendf(nil, "%s: %s\n%s", strings.Join(targets, " "), strings.Join(prerequisites, " \\\n  "), strings.Join(phony, "")), nil
}

// quoteForMake escapes a path so that both Make and Ninja read it back.
func quoteForMake(path string) (string, error) {
	path = filepath.ToSlash(path)
	if i := strings.IndexAny(path, "\n\r\t;=|\\"); i >= 0 {
		return "", fmt.Errorf("a dependency file cannot name '%s', since Make has no way to quote %q", path, path[i])
	}
	drive := filepath.VolumeName(path)
	return drive + strings.NewReplacer(" ", `\ `, "#", `\#`, ":", `\:`, "$", "$$").Replace(path[len(drive):]), nil
}
