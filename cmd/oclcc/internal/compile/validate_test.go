package compile

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/testenv"
)

func TestValidateBlamesTheCompiler(t *testing.T) {
	if _, err := exec.LookPath("spirv-val"); err != nil {
		testenv.Missing(t, err)
	}
	if err := validate(t.Context(), []byte("\x03\x02\x23\x07")); err == nil || !strings.Contains(err.Error(), "a fault in oclcc") {
		t.Errorf("a cut module gives %v", err)
	}
}
