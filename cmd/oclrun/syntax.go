package main

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A script is a chain of launches, such as
//
//	producer[256/128](0..256, p); consumer[256](out, p)
type script struct {
	Launches []*launch `parser:"(@@ ';'?)+"`
}

type launch struct {
	Pos    lexer.Position
	Kernel string      `parser:"@Name"`
	Global []string    `parser:"'[' @(Number | Name) (',' @(Number | Name))*"`
	Local  []string    `parser:"('/' @(Number | Name) (',' @(Number | Name))*)?"`
	Offset []string    `parser:"('+' @(Number | Name) (',' @(Number | Name))*)? ']'"`
	Args   []*argument `parser:"'(' (@@ (',' @@)*)? ')'"`
}

// An argument may give its buffer, pipe or image a name for later use.
type argument struct {
	Pos   lexer.Position
	Label string `parser:"(@Name '=')?"`
	Value *value `parser:"@@"`
}

type value struct {
	Pos   lexer.Position
	Call  *call    `parser:"  @@"`
	Range *numbers `parser:"| @@"`
	List  *list    `parser:"| '[' @@ ']'"`
	Tuple *list    `parser:"| '{' @@ '}'"`
	File  *string  `parser:"| '@' (@String | @Path)"`
}

// isNumber is true of one number, or of a name that may stand for one.
func (v *value) isNumber() bool { return v.Range != nil && v.Range.To == "" }

// name returns the value if it is a name alone.
func (v *value) name() string {
	if v.isNumber() && isName(v.Range.From) {
		return v.Range.From
	}
	return ""
}

// argumentsOf returns nil unless the value calls this function.
func (v *value) argumentsOf(function string) []*value {
	if v.Call == nil || v.Call.Name != function {
		return nil
	}
	return v.Call.Args
}

// numbers is one number, or a range that stops before To. Each may be the name of a constant.
type numbers struct {
	From string `parser:"@(Number | '-'? Name)"`
	To   string `parser:"('..' @(Number | '-'? Name)"`
	Step string `parser:"(':' @(Number | '-'? Name))?)?"`
}

type list struct {
	Items []*item `parser:"@@ (',' @@)*"`
}

type item struct {
	Value *value `parser:"@@"`
	Times string `parser:"('*' @(Number | Name))?"`
}

// A call is zeros, pipe, local, text, image or sampler, or a type's name.
type call struct {
	Name string   `parser:"@Name '('"`
	Args []*value `parser:"(@@ (',' @@)*)? ')'"`
}

// maxNesting keeps the parser's recursion far from the end of the stack.
const maxNesting = 200

func parseScript(text string) (*script, error) {
	if err := checkNesting(text); err != nil {
		return nil, err
	}
	const quoted = `"(?:[^"\\]|\\.)*"`
	parser, err := participle.Build[script](
		participle.Lexer(lexer.MustStateful(lexer.Rules{
			"Root": {
				{Name: "space", Pattern: `\s+`},
				{Name: "Number", Pattern: `-?(?:0[xX][0-9a-fA-F]+|(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?|inf\b|nan\b)`},
				{Name: "Name", Pattern: `[\pL_$][\pL\pN_$]*`},
				{Name: "At", Pattern: `@`, Action: lexer.Push("File")},
				{Name: "Mark", Pattern: `\.\.|[][(){},;:=/+*-]`},
			},
			"File": {
				{Name: "String", Pattern: quoted, Action: lexer.Pop()},
				{Name: "Path", Pattern: `[^\s,()]+`, Action: lexer.Pop()},
			},
		})),
		participle.Unquote("String"),
		participle.UseLookahead(2),
	)
	if err != nil {
		return nil, err
	}
	s, err := parser.ParseString("", text)
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		message, _, _ := strings.Cut(syntax.Message(), " (expected")
		return nil, errorAt(syntax.Position(), "%s; a launch is kernel[size](arguments)", strings.Replace(message, `token "<EOF>"`, "end", 1))
	}
	return s, err
}

func checkNesting(text string) error {
	depth := 0
	for _, c := range text {
		switch c {
		case '(', '[', '{':
			if depth++; depth > maxNesting {
				return fmt.Errorf("brackets nest deeper than the limit of %d", maxNesting)
			}
		case ')', ']', '}':
			depth = max(0, depth-1)
		}
	}
	return nil
}

// A scriptError is a fault at a place in the script.
type scriptError struct {
	offset int
	err    error
}

func (e *scriptError) Error() string { return e.err.Error() }
func (e *scriptError) Unwrap() error { return e.err }

func errorAt(pos lexer.Position, format string, args ...any) error {
	return &scriptError{pos.Offset, fmt.Errorf(format, args...)}
}

// placed gives an error a place, unless it has a more exact one.
func placed(pos lexer.Position, err error) error {
	if _, ok := errors.AsType[*scriptError](err); ok || err == nil {
		return err
	}
	return &scriptError{pos.Offset, err}
}

// withExcerpt adds the script's line and a caret to an error that has a place.
func withExcerpt(err error, text string) error {
	e, ok := errors.AsType[*scriptError](err)
	if !ok {
		return err
	}
	at := min(e.offset, len(text))
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	return fmt.Errorf("%w\n  %s\n  %*s^", err, line, utf8.RuneCountInString(text[start:at]), "")
}
