package diag

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Longer names are not typed by hand, and comparing them takes quadratic time.
const maxSuggestedLength = 128

// Suggest returns the candidate that name is most likely a slip for, or "".
// The result does not depend on the candidates' order.
func Suggest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxSuggestedLength {
		return ""
	}
	lower := strings.ToLower(name)
	// One slip in three letters, but at most two until a name is long.
	best, limit := "", min((len(name)+1)/3, max(2, len(name)/4))
	for candidate := range candidates {
		if candidate == name || len(candidate) > len(name)+limit || len(candidate) < len(name)-limit {
			continue
		}
		distance := slips(lower, strings.ToLower(candidate))
		if distance < limit || distance == limit && (best == "" || candidate < best) {
			best, limit = candidate, distance
		}
	}
	return best
}

// slips is the edit distance, but counts two swapped neighbours as one slip.
func slips(a, b string) int {
	if len(a) == len(b) {
		i := 0
		for i < len(a) && a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return levenshtein.ComputeDistance(a, b)
}
