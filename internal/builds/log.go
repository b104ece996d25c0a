package builds

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// LogVariable is the environment variable that names a file, to which each build adds a line.
const LogVariable = "OCLCC_LOG"

// A Record is a line of the log.
type Record struct {
	// Step is "driver" for a part that the driver builds, or else the host's call: "build", "compile" or "link".
	Step string
	// Compiler is the one that read the host's source: "oclcc" or "driver".
	Compiler string
	Form     string
	// Cache is "hit", "miss" or "off", or "none" for a step that does not use it.
	Cache   string
	Kernels []string
	Start   time.Time
	Err     error
}

// Write adds the record to the log, if there is one. A log that cannot be written stops no build.
func (r Record) Write() {
	path := os.Getenv(LogVariable)
	if path == "" {
		return
	}
	line := fmt.Sprintf("pid=%d step=%s compiler=%s form=%s cache=%s time=%.1fms kernels=%s",
		os.Getpid(), r.Step, r.Compiler, r.Form, r.Cache, time.Since(r.Start).Seconds()*1000, strings.Join(r.Kernels, ","))
	if r.Err != nil {
		reason, _, _ := strings.Cut(r.Err.Error(), "\n")
		line += fmt.Sprintf(" error=%q", reason)
	}
	if f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err == nil {
		_, _ = f.WriteString(line + "\n") // in one write, so that processes can share the file
		_ = f.Close()
	}
}
