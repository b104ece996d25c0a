package fuzz

import (
	"regexp"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/builtins"
)

// Changing bytes seldom gets past the parser. These edits work on tokens, and mostly keep the grammar.

// tokenPattern takes a directive or a comment as one token.
var tokenPattern = regexp.MustCompile(`#.*\n|//.*\n|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*(?:[+-]\d+f)?|\w+|` +
	`<<=|>>=|\.\.\.|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S`)

// families are sets of words that can stand in one another's place.
var families = [][]string{
	strings.Fields(`void bool char uchar short ushort int uint long ulong half float double size_t char2 uchar3 short4 ushort8
		int2 int3 int4 uint4 uint16 long2 ulong3 half4 float2 float3 float4 float16 double2 atomic_int atomic_flag atomic_float
		event_t clk_event_t queue_t sampler_t reserve_id_t ndrange_t image2d_t image3d_t int* void* global~int* struct~{}`),
	strings.Fields(`const volatile restrict static extern inline typedef kernel global local constant private generic pipe unsigned
		read_only write_only read_write __attribute__((packed)) __attribute__((aligned(64))) __attribute__((overloadable))`),
	strings.Fields(`+ - * / % << >> < > <= >= == != & ^ | && || , = += -= *= /= %= <<= >>= &= |= ^=`),
	strings.Fields(`- + ! ~ * & ++ -- sizeof vec_step`),
	strings.Fields(`0 1 2 3 4 16 255 256 65536 -1 0x7fffffff 0x80000000 0xffffffffffffffff 1u 1L 0.0f 1.5f 1e39f 0.5 1.0h 'a' "s" true
		NULL NAN CLK_NULL_RESERVE_ID CLK_NULL_EVENT CLK_NULL_QUEUE (int4)(1) (float2)(1,2) {} {0} ({}) ({1;}) ^{} (int[]){1} (void)0`),
	strings.Fields(`x y z w xy zyx xx lo hi even odd s0 s3 sF s01 s0123`),
	strings.Fields(`if while switch`),
	strings.Fields(`struct union enum`),
	strings.Fields(`break; continue; return; return~0; default:; case~1:; l:; goto~l; for(;;); barrier(1); __builtin_unreachable(); {} ;`),
	slices.Collect(builtins.Names()),
}

const (
	typeNames = iota
	qualifiers
	infixes
	prefixes
	values
	components
	_
	_
	statements
	builtinNames
)

// contexts hold an operand at the @. T stands for a type, V for a value and N for a name from the source.
var contexts = strings.Fields(`(T)@ (T)(@) (@,N) (N,@) (N?@:@) (@?V:N) (V?@:N) (@?:N) *&@ &@ *@ @[V] @[N] @++ --@ (@=N) (N=@) (@+V)
	({@;}) ({if(N)return;@;}) ({T~t=@;t;}) (T){@} (__typeof__(@)){@} (__typeof__(@))@ sizeof(@) ^{return~@;}() (@&&N) @.x @.hi !@ -@ N(@)`)

const (
	editSize = 5
	maxEdits = 12
)

// mutate makes an edit for each editSize bytes of edits.
func mutate(source string, edits []byte) string {
	if len(edits) < editSize {
		return source
	}
	tokens := tokenPattern.FindAllString(source, -1)
	for e := range slices.Chunk(edits[:min(len(edits), maxEdits*editSize)], editSize) {
		if len(e) == editSize && len(tokens) > 0 {
			tokens = edit(tokens, int(e[0]), (int(e[1])<<8|int(e[2]))%len(tokens), int(e[3])<<8|int(e[4]))
		}
	}
	return strings.Join(tokens, " ")
}

func edit(tokens []string, kind, at, choice int) []string {
	switch kind % 12 {
	case 0, 1, 2:
		at = seek(tokens, at, func(token string) bool { return familyOf(token) >= 0 })
		tokens[at] = pick(families[max(familyOf(tokens[at]), 0)], choice)
	case 3:
		at = seek(tokens, at, isOperand)
		tokens[at] = nameNear(tokens, at, choice)
	case 4:
		tokens[seek(tokens, at, isOperand)] = pick(families[values], choice)
	case 5, 6:
		at = seek(tokens, at, isOperand)
		rest := choice / len(contexts)
		tokens[at] = strings.NewReplacer("@", tokens[at], "T", pick(families[typeNames], rest), "V", pick(families[values], rest),
			"N", nameNear(tokens, at, rest)).Replace(pick(contexts, choice))
	case 7:
		at = seek(tokens, at, func(token string) bool { return familyOf(token) == typeNames })
		return slices.Insert(tokens, at, pick(families[qualifiers], choice))
	case 8:
		return slices.Insert(tokens, seek(tokens, at, endsStatement)+1, pick(families[statements], choice))
	case 9:
		start, end := statementAfter(tokens, (at+choice%64)%len(tokens))
		return slices.Insert(tokens, seek(tokens, at, endsStatement)+1, slices.Clone(tokens[start:end])...)
	case 10:
		start, end := statementAfter(tokens, at)
		return slices.Delete(tokens, start, end)
	default:
		return slices.Delete(tokens, at, min(len(tokens), at+1+choice%3))
	}
	return tokens
}

// pick gives one of words, in which a ~ among other characters stands for a space.
func pick(words []string, choice int) string {
	word := words[choice%len(words)]
	if word == "~" {
		return word
	}
	return strings.ReplaceAll(word, "~", " ")
}

func familyOf(token string) int {
	if builtins.Lookup(token) != nil {
		return builtinNames
	}
	return slices.IndexFunc(families[:builtinNames], func(words []string) bool { return slices.Contains(words, token) })
}

// isOperand takes numbers, and the short names that variables have.
func isOperand(token string) bool {
	c := token[0]
	return c >= '0' && c <= '9' || c >= 'a' && c <= 'z' && len(token) <= 2 && token != "if" && token != "do"
}

func endsStatement(token string) bool { return token == ";" || token == "{" }

// seek gives the first suitable token from at on, going round, or at if there is none.
func seek(tokens []string, at int, suits func(string) bool) int {
	for i := range tokens {
		if next := (at + i) % len(tokens); suits(tokens[next]) {
			return next
		}
	}
	return at
}

// nameNear gives an operand from shortly before at, which is likely to be in scope.
func nameNear(tokens []string, at, choice int) string {
	return tokens[seek(tokens, max(0, at-choice%48), isOperand)]
}

// statementAfter gives the bounds of a statement that starts after at.
func statementAfter(tokens []string, at int) (start, end int) {
	start = seek(tokens, at, endsStatement) + 1
	depth := 0
	for end = start; end < len(tokens); end++ {
		switch tokens[end] {
		case "(", "{":
			depth++
		case ")", "}":
			depth--
		}
		if depth < 0 {
			break
		}
		if depth == 0 && (tokens[end] == ";" || tokens[end] == "}") {
			return start, end + 1
		}
	}
	return start, end
}
