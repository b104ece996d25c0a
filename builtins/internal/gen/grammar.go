package main

import (
	"io/fs"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

type file struct {
	Items []*item `parser:"@@*"`
}

type item struct {
	Set         *set         `parser:"  @@"`
	Clause      *clause      `parser:"| @@"`
	Block       []*item      `parser:"| '{' @@+ '}'"`
	Declaration *declaration `parser:"| @@"`
}

type set struct {
	Name  string   `parser:"'set' @Word"`
	Words []string `parser:"'[' @Word* ']'"`
}

// clause qualifies the item that follows it.
type clause struct {
	Family     string   `parser:"( 'family' @Word"`
	Collective string   `parser:"| 'collective' @Word"`
	Shared     string   `parser:"| 'shared' @Word"`
	Since      string   `parser:"| 'since' @Word"`
	Explicit   int      `parser:"| 'explicit' @Word"`
	Requires   []string `parser:"| 'requires' @Word ('|' @Word)*"`
	Over       *over    `parser:"| 'over' @@"`
	For        *loop    `parser:"| 'for' @@ )"`
	Body       *item    `parser:"@@"`
}

type over struct {
	Lanes  []string `parser:"'[' @Word+ ']'"`
	Widths []string `parser:"('[' @Word+ ']')?"`
}

type loop struct {
	Variables string   `parser:"@Word 'in'"`
	Values    []string `parser:"'[' @Word+ ']'"`
}

type declaration struct {
	Pos          lexer.Position
	Result       typeName `parser:"@@"`
	Name         string   `parser:"@Word '('"`
	Params       []param  `parser:"(@@ (',' (?! '...') @@)*)?"`
	Variadic     bool     `parser:"(',' @'...')? ')'"`
	Lowering     string   `parser:"('=' @Word"`
	Instructions []string `parser:"('(' @Word (',' @Word)* ')')?)? ';'"`
}

type param struct {
	Type typeName `parser:"@@"`
	Name string   `parser:"@Word"`
}

type typeName struct {
	Const    bool `parser:"@'const'?"`
	Volatile bool `parser:"@'volatile'?"`
	// Choices are address spaces, or the accesses of an image.
	Choices []string `parser:"(@('global'|'local'|'private'|'constant'|'generic'|'read_only'|'write_only'|'read_write') '|'?)*"`
	Base    string   `parser:"@Word"`
	Pointer bool     `parser:"@'*'?"`
}

// parse reads every definition file, in order of name.
func parse(defs fs.FS) ([]*item, error) {
	parser, err := participle.Build[file](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "space", Pattern: `\s+|//.*`},
			{Name: "Punctuation", Pattern: `\.\.\.|[][(){},;=|*]`},
			{Name: "Word", Pattern: `[\w$:."]+`},
		})),
		participle.UseLookahead(2),
	)
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(defs, "*.def")
	if err != nil {
		return nil, err
	}
	var items []*item
	for _, name := range names {
		text, err := fs.ReadFile(defs, name)
		if err != nil {
			return nil, err
		}
		parsed, err := parser.ParseBytes(name, text)
		if err != nil {
			return nil, err
		}
		items = append(items, parsed.Items...)
	}
	return items, nil
}
