package main

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
)

// constants gives the numbers that a program has names for. It is called only if the script uses one.
type constants func() (map[string]string, error)

// numbersOf spells each macro, enumerator and constant that is a number, as a script would.
func numbersOf(program *oclcc.Analysis) map[string]string {
	numbers := map[string]string{}
	for _, c := range program.Constants() {
		switch value, isScalar := c.Value.(*ast.Const); {
		case !isScalar || !value.T.IsArithmetic() || numbers[c.Name] != "":
		case value.T.IsFloat():
			numbers[c.Name] = string(appendFloat(nil, value.Float(), 64))
		case value.T.IsSigned():
			numbers[c.Name] = strconv.FormatInt(int64(value.Bits), 10)
		default:
			numbers[c.Name] = strconv.FormatUint(value.Bits, 10)
		}
	}
	return numbers
}

func isName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return (unicode.IsLetter(first) || first == '_' || first == '$') && word != "inf" && word != "nan"
}

// resolve replaces each word that is a name, with or without a minus sign, by its number.
func (c constants) resolve(words ...*string) error {
	for _, word := range words {
		name, negated := strings.CutPrefix(*word, "-")
		if !isName(name) {
			continue
		}
		numbers, err := c()
		if err != nil {
			return fmt.Errorf("%s is not a number, and %w", name, err)
		}
		number, found := numbers[name]
		if !found {
			return unknownConstant(name, numbers)
		}
		if negated && number != "0" {
			number = strings.TrimPrefix("-"+number, "--")
		}
		*word = number
	}
	return nil
}

func unknownConstant(name string, numbers map[string]string) error {
	err := fmt.Errorf("the program has no macro, enumerator or constant %s that is a number", name)
	if meant := diag.Suggest(name, maps.Keys(numbers)); meant != "" {
		return fmt.Errorf("%w; did you mean %s?", err, meant)
	}
	return err
}

// integers reads sizes or counts.
func (c constants) integers(words ...string) ([]int, error) {
	integers := make([]int, len(words))
	for i, word := range words {
		if err := c.resolve(&word); err != nil {
			return nil, err
		}
		n, err := strconv.ParseInt(word, 0, 0)
		if err != nil {
			return nil, fmt.Errorf("want a whole number, not %s", word)
		}
		integers[i] = int(n)
	}
	return integers, nil
}

// count reads the size of zeros, pipe, local or image.
func (c constants) count(v *value) (int, error) {
	if v.Range != nil && v.Range.To == "" {
		if n, err := c.integers(v.Range.From); err != nil {
			return 0, placed(v.Pos, err)
		} else if n[0] > 0 {
			return n[0], nil
		}
	}
	return 0, errorAt(v.Pos, "want a positive whole number")
}
