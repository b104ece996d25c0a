package parser

import (
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
)

type keyword uint8

const (
	unclassified keyword = iota
	notKeyword

	keywordIf
	keywordElse
	keywordSwitch
	keywordCase
	keywordDefault
	keywordFor
	keywordWhile
	keywordDo
	keywordGoto
	keywordBreak
	keywordContinue
	keywordReturn
	keywordAsm
	keywordStaticAssert

	keywordSizeof
	keywordAlignof
	keywordVecStep
	keywordGenericSelection
	keywordExtension
	keywordOffsetof
	keywordAsType
	keywordBitCast
	keywordConvertVector
	keywordTypesCompatible

	// The rest start a declaration.
	keywordTypedef
	keywordStatic
	keywordExtern
	keywordAuto
	keywordInline
	keywordKernel
	keywordNoreturn
	keywordAlignas
	keywordAttribute
	keywordConst
	keywordVolatile
	keywordRestrict
	keywordPrivate
	keywordGlobal
	keywordConstant
	keywordLocal
	keywordGeneric
	keywordReadOnly
	keywordWriteOnly
	keywordReadWrite
	keywordPipe
	keywordVoid
	keywordBool
	keywordChar
	keywordInt
	keywordHalf
	keywordFloat
	keywordDouble
	keywordShort
	keywordLong
	keywordSigned
	keywordUnsigned
	keywordStruct
	keywordUnion
	keywordEnum
	keywordTypeof
	keywordAutoType
	keywordNullability
	keywordUnsupported
)

func (k keyword) isSpecifier() bool { return k >= keywordTypedef }

// keywordOf gives the keyword that a token is. Each name is classified once, when it is first seen.
func (p *parser) keywordOf(tok lexer.Token) keyword {
	if tok.Kind != lexer.Ident {
		return notKeyword
	}
	k := &p.keywords[tok.Sym]
	if *k == unclassified {
		text := p.names.Text(tok.Sym)
		if *k = classify(text); p.Target().Std < target.CL20 && (text == "pipe" || text == "generic") {
			*k = notKeyword
		}
	}
	return *k
}

// IsBuiltin reports whether name is a __builtin_ that is part of the grammar.
func IsBuiltin(name string) bool {
	k := classify(name)
	return k >= keywordOffsetof && k <= keywordTypesCompatible
}

func classify(name string) keyword {
	switch name {
	case "if":
		return keywordIf
	case "else":
		return keywordElse
	case "switch":
		return keywordSwitch
	case "case":
		return keywordCase
	case "default":
		return keywordDefault
	case "for":
		return keywordFor
	case "while":
		return keywordWhile
	case "do":
		return keywordDo
	case "goto":
		return keywordGoto
	case "break":
		return keywordBreak
	case "continue":
		return keywordContinue
	case "return":
		return keywordReturn
	case "asm", "__asm", "__asm__":
		return keywordAsm
	case "_Static_assert":
		return keywordStaticAssert
	case "sizeof":
		return keywordSizeof
	case "_Alignof", "__alignof", "__alignof__":
		return keywordAlignof
	case "vec_step":
		return keywordVecStep
	case "_Generic":
		return keywordGenericSelection
	case "__extension__":
		return keywordExtension
	case "__builtin_offsetof":
		return keywordOffsetof
	case "__builtin_astype":
		return keywordAsType
	case "__builtin_bit_cast":
		return keywordBitCast
	case "__builtin_convertvector":
		return keywordConvertVector
	case "__builtin_types_compatible_p":
		return keywordTypesCompatible
	case "typedef":
		return keywordTypedef
	case "static":
		return keywordStatic
	case "extern":
		return keywordExtern
	case "auto", "register":
		return keywordAuto
	case "inline", "__inline", "__inline__":
		return keywordInline
	case "kernel", "__kernel":
		return keywordKernel
	case "_Noreturn":
		return keywordNoreturn
	case "_Alignas":
		return keywordAlignas
	case "__attribute__", "__attribute":
		return keywordAttribute
	case "const", "__const", "__const__":
		return keywordConst
	case "volatile", "__volatile", "__volatile__":
		return keywordVolatile
	case "restrict", "__restrict", "__restrict__":
		return keywordRestrict
	case "private", "__private":
		return keywordPrivate
	case "global", "__global":
		return keywordGlobal
	case "constant", "__constant":
		return keywordConstant
	case "local", "__local":
		return keywordLocal
	case "generic", "__generic":
		return keywordGeneric
	case "read_only", "__read_only":
		return keywordReadOnly
	case "write_only", "__write_only":
		return keywordWriteOnly
	case "read_write", "__read_write":
		return keywordReadWrite
	case "pipe":
		return keywordPipe
	case "void":
		return keywordVoid
	case "bool", "_Bool":
		return keywordBool
	case "char":
		return keywordChar
	case "int":
		return keywordInt
	case "half", "_Float16", "__fp16":
		return keywordHalf
	case "float":
		return keywordFloat
	case "double":
		return keywordDouble
	case "short":
		return keywordShort
	case "long":
		return keywordLong
	case "signed", "__signed", "__signed__":
		return keywordSigned
	case "unsigned":
		return keywordUnsigned
	case "struct":
		return keywordStruct
	case "union":
		return keywordUnion
	case "enum":
		return keywordEnum
	case "typeof", "__typeof", "__typeof__":
		return keywordTypeof
	case "__auto_type":
		return keywordAutoType
	case "_Nonnull", "_Nullable", "_Null_unspecified":
		return keywordNullability
	case "_Complex", "_Imaginary", "_Atomic", "_Thread_local", "__thread", "__int128", "__block", "_BitInt":
		return keywordUnsupported
	}
	return notKeyword
}
