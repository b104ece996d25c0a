package spirv

import (
	"fmt"
	"strings"
)

// sourceLinePrefix starts an OpString that holds the text of a line. OpSource could hold only whole files, numbered
// without regard to #line, and some drivers read no further than its version.
const sourceLinePrefix = "oclcc.line:"

// A SourceLine is what an OpLine names: the OpString of a file's name, and a line of that file.
type SourceLine struct {
	File ID
	Line int
}

// SourceLine records the text of a line, so that the simulator can show it where the file is not at hand.
func (b *Builder) SourceLine(line SourceLine, text string) {
	b.String(fmt.Sprintf("%s%d:%d:%s", sourceLinePrefix, line.File, line.Line, text))
}

// ParseSourceLine reads the text of an OpString that [Builder.SourceLine] made, and gives false for any other.
func ParseSourceLine(s string) (line SourceLine, text string, ok bool) {
	rest, ok := strings.CutPrefix(s, sourceLinePrefix)
	parts := strings.SplitN(rest, ":", 3)
	if !ok || len(parts) < 3 {
		return line, "", false
	}
	_, err := fmt.Sscan(parts[0]+" "+parts[1], &line.File, &line.Line)
	return line, parts[2], err == nil
}
