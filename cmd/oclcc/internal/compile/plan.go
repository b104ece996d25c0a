package compile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/internal/outfile"
)

// job is one compilation, and where its results go. An empty path means none.
type job struct {
	sources []string
	output  string
	depfile string
	// target is what the dependency rule says is built.
	target string
}

// plan divides the request into jobs, and names their outputs.
func (r *request) plan(portable bool) ([]job, error) {
	extension := ".spv"
	if portable {
		extension = ".portable.cl"
	} else if r.options.Emit == oclcc.EmitText {
		extension = ".spvasm"
	}
	file, folder := r.output, ""
	if r.outputIsFolder() {
		file, folder = "", r.output
	}
	if file != "" && r.makesModule() {
		j := job{sources: r.sources, output: file, target: file}
		j.depfile = r.depfileFor(j)
		return []job{j}, r.checkPaths([]job{j}, portable)
	}

	jobs := make([]job, len(r.sources))
	for i, source := range r.sources {
		j := job{sources: r.sources[i : i+1], target: filepath.Join(folder, stem(source)+extension)}
		switch {
		case r.dependencies.only:
		case r.preprocessOnly && folder != "":
			j.output = filepath.Join(folder, stem(source)+".i")
		case r.preprocessOnly:
			j.output = cmp.Or(file, console.Stdio)
		case r.checkOnly:
		case source == console.Stdio:
			j.output = console.Stdio
		default:
			j.output = j.target
		}
		j.depfile = r.depfileFor(j)
		jobs[i] = j
	}
	return jobs, r.checkPaths(jobs, portable)
}

// outputIsFolder looks at the disk only for a name that could well be one.
func (r *request) outputIsFolder() bool {
	if r.output == "" || r.output == console.Stdio || filepath.Ext(r.output) == ".spv" {
		return false
	}
	info, err := os.Stat(r.output)
	return err == nil && info.IsDir() || os.IsPathSeparator(r.output[len(r.output)-1])
}

func (r *request) depfileFor(j job) string {
	switch d := &r.dependencies; {
	case d.file != "":
		return d.file
	case d.only && r.outputIsFolder():
		return replaceExtension(j.target, ".d")
	case d.only:
		return cmp.Or(r.output, console.Stdio)
	case !d.also:
		return ""
	case j.output == "" || outfile.IsStdout(j.output) || j.output == os.DevNull:
		return stem(j.sources[0]) + ".d"
	}
	return replaceExtension(j.output, ".d")
}

func replaceExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

// checkPaths refuses a plan in which one result would overwrite another, or
// that looks like a slip which would destroy a source.
func (r *request) checkPaths(jobs []job, portable bool) error {
	if len(jobs) > 1 && (r.header != "" || r.descriptors != "") {
		return errors.New("--header and --descriptors describe one module: give one file, or link them with -o")
	}
	if i := slices.Index(r.sources, console.Stdio); i >= 0 && slices.Contains(r.sources[i+1:], console.Stdio) {
		return errors.New("standard input can be read only once")
	}
	taken := map[string]bool{}
	for _, j := range jobs {
		for i, path := range [...]string{j.output, j.depfile, r.header, r.descriptors} {
			holdsSource := i == 0 && (portable || r.preprocessOnly)
			if ext := filepath.Ext(path); !holdsSource && (ext == ".cl" || ext == ".clh" || ext == ".h" && path != r.header) {
				return fmt.Errorf("will not write to '%s', which is named like a source; is an option's file name missing?", path)
			}
			// Texts can follow each other on standard output.
			if path == "" || path == os.DevNull || outfile.IsStdout(path) && !r.makesModule() {
				continue
			}
			if path = filepath.Clean(path); taken[path] {
				return fmt.Errorf("two results would both be written to '%s'", path)
			}
			taken[path] = true
		}
	}
	return nil
}
