package diag

import "iter"

// Warning is a kind of warning, which -W options name.
type Warning uint8

// The warnings.
const (
	_ Warning = iota
	WarnCpp
	WarnMacroRedefined
	WarnExtraTokens
	WarnUnknownEscapeSequence
	WarnUnknownWarningOption
	WarnIncompatiblePointerTypes
	WarnDiscardedQualifiers
	WarnConstantConversion
	WarnDivisionByZero
	WarnArrayBounds
	WarnExcessInitializers
	WarnUnknownAttributes
	WarnIgnoredAttributes
	WarnIgnoredPragmas
	WarnPragmaExtension
	WarnMissingDeclarations
	WarnImplicitInt
	WarnDoubleConstant
	WarnLiteralRange
	WarnMultichar
	WarnParentheses
	WarnReturnType
	WarnReturnStackAddress
	WarnUninitialized
	WarnFormat
	WarnPointerCompare
	WarnPipeUncommitted
	WarnPipeUnchecked
	WarnPipeUseAfterCommit
	WarnPipeMismatch
	WarnPipeIndex
	WarnDivergentBarrier
	WarnSPIRVLimit
	WarnUnusedVariable
	WarnUnusedValue
	WarnUnusedLabel
	WarnUnknownPragmas
	WarnPointerSign
	warningCount
)

var warnings = [warningCount]struct {
	name      string
	byDefault bool // otherwise -Wall turns it on
	summary   string
}{
	WarnCpp:                      {"cpp", true, "#warning directives"},
	WarnMacroRedefined:           {"macro-redefined", true, "a macro defined again with another body"},
	WarnExtraTokens:              {"extra-tokens", true, "text after a directive that takes none"},
	WarnUnknownEscapeSequence:    {"unknown-escape-sequence", true, "a backslash before a character that is no escape"},
	WarnUnknownWarningOption:     {"unknown-warning-option", true, "a -W option that names no warning"},
	WarnIncompatiblePointerTypes: {"incompatible-pointer-types", true, "an implicit conversion between pointers to different types"},
	WarnDiscardedQualifiers:      {"discarded-qualifiers", true, "a conversion that drops const or volatile"},
	WarnConstantConversion:       {"constant-conversion", true, "a constant whose value changes when converted"},
	WarnDivisionByZero:           {"division-by-zero", true, "a division by a constant zero"},
	WarnArrayBounds:              {"array-bounds", true, "a constant index outside an array"},
	WarnExcessInitializers:       {"excess-initializers", true, "more initialisers than members"},
	WarnUnknownAttributes:        {"unknown-attributes", true, "an attribute that oclcc does not know"},
	WarnIgnoredAttributes:        {"ignored-attributes", true, "an attribute where it has no effect"},
	WarnIgnoredPragmas:           {"ignored-pragmas", true, "a pragma that is malformed or has no effect"},
	WarnPragmaExtension:          {"pragma-extension", true, "an extension pragma for an unknown or absent extension"},
	WarnMissingDeclarations:      {"missing-declarations", true, "a declaration that declares nothing"},
	WarnImplicitInt:              {"implicit-int", true, "a declaration with no type"},
	WarnDoubleConstant:           {"double-constant", true, "a double constant on a device without double"},
	WarnLiteralRange:             {"literal-range", true, "a literal too large or too small for its type"},
	WarnMultichar:                {"multichar", true, "a character constant of several characters"},
	WarnParentheses:              {"parentheses", true, "operators that probably do not group as meant"},
	WarnReturnType:               {"return-type", true, "a path that ends a function without a value"},
	WarnReturnStackAddress:       {"return-stack-address", true, "returning the address of a private variable"},
	WarnUninitialized:            {"uninitialized", true, "a variable read before it is set"},
	WarnFormat:                   {"format", true, "a printf format that does not match its arguments"},
	WarnPointerCompare:           {"pointer-compare", true, "a comparison of a pointer with an unrelated type"},
	WarnPipeUncommitted:          {"pipe-uncommitted", true, "a reservation that some path leaves uncommitted"},
	WarnPipeUnchecked:            {"pipe-unchecked", true, "a reservation used without is_valid_reserve_id"},
	WarnPipeUseAfterCommit:       {"pipe-use-after-commit", true, "a reservation used after its commit"},
	WarnPipeMismatch:             {"pipe-mismatch", true, "a reservation used with another pipe, direction or scope"},
	WarnPipeIndex:                {"pipe-index", true, "a constant index outside its reservation"},
	WarnDivergentBarrier:         {"divergent-barrier", true, "a barrier or group call that only some work-items reach"},
	WarnSPIRVLimit:               {"spirv-limit", true, "more parameters than every SPIR-V consumer must accept"},
	WarnUnusedVariable:           {"unused-variable", false, "a variable that is never used"},
	WarnUnusedValue:              {"unused-value", false, "an expression with no effect"},
	WarnUnusedLabel:              {"unused-label", false, "a label that no goto names"},
	WarnUnknownPragmas:           {"unknown-pragmas", false, "a pragma that oclcc does not know"},
	WarnPointerSign:              {"pointer-sign", false, "a conversion between pointers to signed and unsigned types"},
}

// String returns the warning's name, as in -Wno-NAME.
func (w Warning) String() string { return warnings[w].name }

// Summary says in a few words what the warning is about.
func (w Warning) Summary() string { return warnings[w].summary }

// OnByDefault reports whether the warning is on without -Wall.
func (w Warning) OnByDefault() bool { return warnings[w].byDefault }

// Warnings yields every warning.
func Warnings() iter.Seq[Warning] {
	return func(yield func(Warning) bool) {
		for w := Warning(1); w < warningCount && yield(w); w++ {
		}
	}
}

// WarningNames yields the name of every warning.
func WarningNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for w := range Warnings() {
			if !yield(w.String()) {
				return
			}
		}
	}
}
