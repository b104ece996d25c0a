package quirks

import (
	"iter"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/spirv"
)

// Revision rises whenever a pass changes, so that a stored module or a cached build is not taken to be up to date.
const Revision = "3"

// A module that a pass has changed holds an OpString: recordPrefix, the revision, and then +NAME for each workaround
// that it has, and -NAME for each that was found needless.
const recordPrefix = "workarounds of oclcc: "

// IsRecord reports whether a module's string is such a record. Whoever adds code to the module must remove it.
func IsRecord(text string) bool { return strings.HasPrefix(text, recordPrefix) }

func record(applied, needless Set) string {
	words := []string{recordPrefix + Revision}
	for _, name := range applied.Names() {
		words = append(words, "+"+name)
	}
	for _, name := range needless.Names() {
		words = append(words, "-"+name)
	}
	return strings.Join(words, " ")
}

// recorded yields the revision and the signed name of each item in the module's records.
func recorded(m *spirv.Module) iter.Seq2[string, string] {
	return func(yield func(revision, item string) bool) {
		for _, text := range m.Strings {
			if text, ok := strings.CutPrefix(text, recordPrefix); ok {
				revision, items, _ := strings.Cut(text, " ")
				for item := range strings.FieldsSeq(items) {
					if !yield(revision, item) {
						return
					}
				}
			}
		}
	}
}

// Applied returns the names of the workarounds that a module has, which may be another release's.
func Applied(m *spirv.Module) (names []string) {
	for _, item := range recorded(m) {
		if name, ok := strings.CutPrefix(item, "+"); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// settled returns the passes that have been run on a module as they now are.
func settled(m *spirv.Module) (s Set) {
	for revision, item := range recorded(m) {
		if revision == Revision {
			s |= named(item[1:])
		}
	}
	return s
}
