package diag

import (
	"slices"
	"strings"
)

// CommentBefore returns the text of the comment directly above the
// declaration that starts at pos, without comment markers or a final newline.
// A blank line or code between the two means that there is none.
func (s *Sources) CommentBefore(pos Pos) string {
	pos = s.Site(pos)
	f := s.fileOf(pos)
	if f == nil {
		return ""
	}
	offset := uint32(pos - f.base)
	index := f.lineIndex(offset)
	if strings.TrimSpace(f.text[f.lineStarts[index]:offset]) != "" || index == 0 {
		return ""
	}
	var lines []string
	if strings.HasSuffix(strings.TrimSpace(f.line(index-1)), "*/") {
		lines = f.blockCommentEndingOn(index - 1)
	} else {
		lines = f.lineCommentsEndingOn(index - 1)
	}
	slices.Reverse(lines)
	return strings.ToValidUTF8(strings.TrimSpace(strings.Join(lines, "\n")), "\uFFFD")
}

// lineCommentsEndingOn returns a run of // comments, last line first.
func (f *file) lineCommentsEndingOn(index int) []string {
	var lines []string
	for ; index >= 0; index-- {
		text, ok := strings.CutPrefix(strings.TrimSpace(f.line(index)), "//")
		if !ok {
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(text, "/!"), " "))
	}
	return lines
}

// blockCommentEndingOn returns the lines of a /* */ comment, last line first,
// or nothing if it follows code on the line where it opens.
func (f *file) blockCommentEndingOn(last int) []string {
	var lines []string
	for index := last; index >= 0; index-- {
		text := strings.TrimSpace(f.line(index))
		if index == last {
			text = strings.TrimRight(strings.TrimSuffix(text, "/"), "* \t")
		}
		if before, after, opens := strings.Cut(text, "/*"); opens {
			if before != "" {
				return nil
			}
			return append(lines, strings.TrimSpace(strings.TrimLeft(after, "*!")))
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(text, "*"), " "))
	}
	return nil
}
