package lexer

import "github.com/oclcc/oclcc/diag"

// Token is a preprocessing token.
type Token struct {
	Kind  Kind
	Flags Flags
	Pos   diag.Pos
	// Sym is the spelling of an Ident, Number, Char, String or Invalid, with
	// any prefix and quotes. It is 0 for the other kinds.
	Sym Sym
}

// Flags holds facts about a token that only the preprocessor needs.
type Flags uint8

// The flags.
const (
	LineStart   Flags = 1 << iota // first on its line
	SpaceBefore                   // after white space or a comment
	NoExpand                      // a macro's name, met inside its own expansion
	Digraph                       // spelled <: :> <% %> %: or %:%:
)

// Kind is the kind of a token.
type Kind uint8

// The kinds. The parser never sees Newline, Hash or HashHash, and sees Invalid
// only once the preprocessor has reported it.
const (
	EOF Kind = iota
	Ident
	Number // a preprocessing number: any integer or floating constant
	Char
	String
	Invalid   // a stray character or an unclosed quote
	Newline   // the end of a directive
	Pragma    // starts a pragma; the tokens of its body follow
	PragmaEnd // ends a pragma

	LParen        // (
	RParen        // )
	LBracket      // [
	RBracket      // ]
	LBrace        // {
	RBrace        // }
	Dot           // .
	Arrow         // ->
	Ellipsis      // ...
	Comma         // ,
	Semicolon     // ;
	Colon         // :
	Question      // ?
	Inc           // ++
	Dec           // --
	Tilde         // ~
	Not           // !
	Plus          // +
	Minus         // -
	Star          // *
	Slash         // /
	Percent       // %
	Amp           // &
	Pipe          // |
	Caret         // ^
	Shl           // <<
	Shr           // >>
	AndAnd        // &&
	OrOr          // ||
	Less          // <
	Greater       // >
	LessEq        // <=
	GreaterEq     // >=
	Eq            // ==
	NotEq         // !=
	Assign        // =
	PlusAssign    // +=
	MinusAssign   // -=
	StarAssign    // *=
	SlashAssign   // /=
	PercentAssign // %=
	AmpAssign     // &=
	PipeAssign    // |=
	CaretAssign   // ^=
	ShlAssign     // <<=
	ShrAssign     // >>=
	Hash          // #
	HashHash      // ##

	// KindCount is the length of a table indexed by Kind.
	KindCount
)

var kindNames = [KindCount]string{
	EOF: "end of file", Ident: "identifier", Number: "number", Char: "character constant", String: "string literal",
	Invalid: "invalid token", Newline: "end of line", Pragma: "#pragma", PragmaEnd: "end of pragma",
	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}",
	Dot: ".", Arrow: "->", Ellipsis: "...", Comma: ",", Semicolon: ";", Colon: ":",
	Question: "?", Inc: "++", Dec: "--", Tilde: "~", Not: "!", Plus: "+",
	Minus: "-", Star: "*", Slash: "/", Percent: "%", Amp: "&", Pipe: "|",
	Caret: "^", Shl: "<<", Shr: ">>", AndAnd: "&&", OrOr: "||", Less: "<",
	Greater: ">", LessEq: "<=", GreaterEq: ">=", Eq: "==", NotEq: "!=", Assign: "=",
	PlusAssign: "+=", MinusAssign: "-=", StarAssign: "*=", SlashAssign: "/=", PercentAssign: "%=", AmpAssign: "&=",
	PipeAssign: "|=", CaretAssign: "^=", ShlAssign: "<<=", ShrAssign: ">>=", Hash: "#", HashHash: "##",
}

// String returns a punctuator's spelling, and a description of other kinds.
func (k Kind) String() string { return kindNames[k] }

// Text returns the token's spelling, or the description of a kind without one.
func (t Token) Text(names *Names) string {
	if t.Sym != 0 {
		return names.Text(t.Sym)
	}
	if t.Flags&Digraph != 0 {
		return digraphs[t.Kind]
	}
	return t.Kind.String()
}

var digraphs = [KindCount]string{LBracket: "<:", RBracket: ":>", LBrace: "<%", RBrace: "%>", Hash: "%:", HashHash: "%:%:"}
