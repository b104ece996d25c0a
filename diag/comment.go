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
	above := strings.TrimRight(f.text[:pos-f.base], " \t\f\v\u00a0")
	if !strings.HasSuffix(above, "\n") && !strings.HasSuffix(above, "\r") {
		return ""
	}
	var lines []string
	if _, line := cutLastLine(above); strings.HasSuffix(line, "*/") {
		lines = blockCommentAtEnd(above)
	} else {
		lines = lineCommentsAtEnd(above)
	}
	slices.Reverse(lines)
	return strings.ToValidUTF8(strings.TrimSpace(strings.Join(lines, "\n")), "\uFFFD")
}

// MemberComment returns the comment of the member whose name is at pos: the one above it, if it starts its line, and
// the one that follows it on that line.
func (s *Sources) MemberComment(pos Pos) (above, beside string) {
	pos = s.Site(pos)
	f := s.fileOf(pos)
	if f == nil {
		return "", ""
	}
	before, after := f.text[:pos-f.base], f.text[pos-f.base:]
	if before = before[strings.LastIndexAny(before, "\r\n")+1:]; !strings.ContainsAny(before, "{;,") {
		above = s.CommentBefore(pos - Pos(len(before)))
	}
	line := after
	if end := strings.IndexAny(after, "\r\n"); end >= 0 {
		line = after[:end]
	}
	code, beside, _ := strings.Cut(line, "//")
	if start := strings.Index(code, "/*"); start >= 0 {
		code = code[:start]
		beside, _, _ = strings.Cut(after[start+len("/*"):], "*/")
	}
	if _, next, _ := strings.Cut(code, ";"); strings.TrimSpace(next) != "" {
		return above, "" // it belongs to what follows
	}
	// Doxygen marks such a comment with <.
	beside = strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimLeft(beside, "/*!"), "<")), " ")
	return above, strings.ToValidUTF8(beside, "\uFFFD")
}

// cutLastLine parts whole lines from the last of them, which it trims.
// Reading backwards spares a table of all the file's lines.
func cutLastLine(lines string) (rest, last string) {
	lines = strings.TrimSuffix(strings.TrimSuffix(lines, "\n"), "\r")
	start := strings.LastIndexAny(lines, "\r\n") + 1
	return lines[:start], strings.TrimSpace(lines[start:])
}

// lineCommentsAtEnd returns a run of // comments, last line first.
func lineCommentsAtEnd(above string) []string {
	var lines []string
	for above != "" {
		var text string
		above, text = cutLastLine(above)
		text, ok := strings.CutPrefix(text, "//")
		if !ok {
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(text, "/!"), " "))
	}
	return lines
}

// blockCommentAtEnd returns the lines of a /* */ comment, last line first,
// or nothing if it follows code on the line where it opens.
func blockCommentAtEnd(above string) []string {
	var lines []string
	for above != "" {
		var text string
		if above, text = cutLastLine(above); lines == nil {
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
