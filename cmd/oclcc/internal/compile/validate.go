package compile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// validate runs spirv-val on a module.
func validate(ctx context.Context, module []byte) error {
	cmd := exec.CommandContext(ctx, "spirv-val", "-")
	cmd.Stdin = bytes.NewReader(module)
	complaint, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("--validate needs spirv-val on the PATH; it comes in the package spirv-tools")
	case len(complaint) == 0:
		return fmt.Errorf("cannot run spirv-val: %w", err)
	}
	return fmt.Errorf("spirv-val refuses the module, which is a fault in oclcc: %s", strings.Join(strings.Fields(string(complaint)), " "))
}
