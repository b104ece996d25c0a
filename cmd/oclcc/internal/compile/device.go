package compile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/preprocess"
)

// setDevice takes a description's file or, if there is no such file, a selector.
func (r *request) setDevice(choice string) (err error) {
	var text string
	if r.deviceFile = ""; isPath(choice) {
		r.deviceFile = choice
		text, err = preprocess.ReadFile(recordingFS{&r.optionFiles}, choice)
	} else {
		text, err = askOclrun(choice)
	}
	if err != nil {
		return err
	}
	if r.options.Device, err = device.Parse([]byte(text)); err != nil {
		return fmt.Errorf("%s: %w", choice, err)
	}
	return nil
}

func isPath(choice string) bool {
	info, err := os.Stat(choice)
	return err == nil && !info.IsDir() || filepath.Ext(choice) == ".json" || filepath.Base(choice) != choice
}

// askOclrun describes an installed device. This command stays quick to start by never loading a driver itself.
func askOclrun(selector string) (string, error) {
	var beside string
	if self, err := os.Executable(); err == nil {
		beside, _ = exec.LookPath(filepath.Join(filepath.Dir(self), "oclrun"))
	}
	text, err := exec.Command(cmp.Or(beside, "oclrun"), "devices", "--json", "--device="+selector).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		return "", fmt.Errorf("'%s' is no file, and %s", selector, strings.TrimSpace(strings.TrimPrefix(string(failure.Stderr), "oclrun: error: ")))
	} else if err != nil {
		return "", fmt.Errorf("'%s' is no file, and finding a device needs oclrun, beside oclcc or on the PATH: %w", selector, err)
	}
	return string(text), nil
}
