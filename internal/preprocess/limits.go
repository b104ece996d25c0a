package preprocess

// Past one of these limits the compilation stops with an error.
const (
	// MaxInputBytes bounds a source file, and also the sum of everything read,
	// in which a file counts each time that it is entered.
	MaxInputBytes = 128 << 20
	// MaxIncludeDepth bounds the nesting of #include.
	MaxIncludeDepth = 200
	// MaxInclusions bounds the number of files entered.
	MaxInclusions = 100_000
	// MaxNesting bounds macro calls inside arguments, and the nesting of an
	// #if expression.
	MaxNesting = 1000
	// MaxExpansionTokens bounds the tokens that one use of a macro goes
	// through, with every macro that it uses. A byte made by # or ## counts as
	// a token, and so do each bytesPerToken bytes of a long one.
	MaxExpansionTokens = 4 << 20
	// MaxTotalExpansionTokens bounds the sum of those over a compilation, with
	// the tokens of definitions.
	MaxTotalExpansionTokens = 16 << 20
	// MaxNames bounds the different identifiers and quoted literals.
	MaxNames = 1_000_000

	bytesPerToken = 16
)
