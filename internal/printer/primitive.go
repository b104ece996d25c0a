package printer

import (
	_ "embed" // for the primitives
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/internal/target"
)

// primitives are the functions that routines call for what each driver does in its own way, so its preprocessor chooses.
// After a preamble, each follows a line "//: NAME".
//
//go:embed primitives.cl
var primitives string

// primitive defines the primitive with that name, once, and reports whether there is one.
func (p *printer) primitive(name string) bool {
	const heading = "\n//: "
	_, text, found := strings.Cut(primitives, heading+name+"\n")
	if !found || slices.Contains(p.primitives, name) {
		return found
	}
	p.primitives = append(p.primitives, name)
	text, _, _ = strings.Cut(text, heading)
	p.declare(func() {
		if len(p.primitives) == 1 {
			preamble, _, _ := strings.Cut(primitives, heading)
			if p.target.SubGroupSize == target.WarpSize {
				preamble = "#define OCLCC_PTX\n"
			}
			p.write("\n", preamble)
		}
		p.write("\n", strings.ReplaceAll(text, "$WARP", strconv.Itoa(target.WarpSize)))
	})
	return true
}
