package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"strings"

	"github.com/oclcc/oclcc/descriptor"
)

// An array is elements of one type, as the device stores them.
type array struct {
	element *descriptor.Type
	data    []byte
	// limit is the most bytes that the array may have.
	limit int64
	constants
	// notes gets what the user should know of how a file was read.
	notes io.Writer
}

func (a *array) len() int { return len(a.data) / a.element.Size }

// grow adds n elements of zeros and returns them.
func (a *array) grow(n int) ([]byte, error) {
	if n < 0 {
		return nil, fmt.Errorf("the count %d is negative", n)
	}
	if int64(n) > (a.limit-int64(len(a.data)))/int64(a.element.Size) {
		return nil, fmt.Errorf("%d more elements of %d bytes exceed the limit of %d bytes", n, a.element.Size, a.limit)
	}
	start := len(a.data)
	a.data = append(a.data, make([]byte, n*a.element.Size)...)
	return a.data[start:], nil
}

// add appends the elements that v stands for.
func (a *array) add(v *value) error {
	var err error
	switch text, zeros := v.argumentsOf("text"), v.argumentsOf("zeros"); {
	case v.Range != nil:
		err = a.addRange(*v.Range)
	case v.List != nil:
		err = a.addList(v.List)
	case v.Tuple != nil:
		err = a.addTuple(v.Tuple)
	case v.File != nil:
		err = a.addFile(*v.File)
	case len(text) == 1 && text[0].File != nil:
		err = a.addText(*text[0].File)
	case len(zeros) == 1:
		var n int
		if n, err = a.count(zeros[0]); err == nil {
			_, err = a.grow(n)
		}
	default:
		err = fmt.Errorf("want data of type %s, such as 1, [1, 2], 0..8, {1, 2}, zeros(8), @FILE or text(@FILE)", a.element)
	}
	return placed(v.Pos, err)
}

func (a *array) addNumber(number string) error {
	element, err := a.grow(1)
	if err != nil {
		return err
	}
	return putNumber(element, a.element, number)
}

// addRange counts exactly, so that 0..1:0.1 has ten elements and a range of
// 64-bit integers loses no digit.
func (a *array) addRange(r numbers) error {
	if err := a.resolve(&r.From, &r.To, &r.Step); err != nil {
		return err
	}
	if r.To == "" {
		return a.addNumber(r.From)
	}
	var from, to, step big.Rat
	step.SetInt64(1)
	if !setExact(&from, r.From) || !setExact(&to, r.To) || r.Step != "" && !setExact(&step, r.Step) || step.Sign() == 0 {
		return errors.New("a range needs finite ends and a step other than 0")
	}
	steps := new(big.Rat).Quo(to.Sub(&to, &from), &step)
	if steps.Sign() <= 0 {
		return errors.New("the range is empty; it stops before its end, and counts down only with a negative step")
	}
	count := new(big.Int).Neg(steps.Num())
	if count.Neg(count.Div(count, steps.Denom())); !count.IsInt64() {
		count.SetInt64(math.MaxInt64)
	}
	data, err := a.grow(int(count.Int64()))
	for ; err == nil && len(data) > 0; data = data[a.element.Size:] {
		err = putNumber(data, a.element, decimal(&from))
		from.Add(&from, &step)
	}
	return err
}

// setExact refuses what no double holds, whose digits could fill the memory.
func setExact(r *big.Rat, number string) bool {
	if _, exponent, ok := strings.Cut(strings.ToLower(number), "e"); ok && !strings.ContainsAny(number, "xX") && len(strings.TrimLeft(exponent, "+-0")) > 3 {
		return false
	}
	_, ok := r.SetString(number)
	return ok
}

func decimal(r *big.Rat) string {
	if r.IsInt() {
		return r.Num().String()
	}
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}

func (a *array) addList(l *list) error {
	for _, item := range l.Items {
		start, before := len(a.data), a.len()
		if err := a.add(item.Value); err != nil {
			return err
		}
		if item.Times == "" {
			continue
		}
		once, n := a.data[start:], a.len()-before
		times, err := a.integers(item.Times)
		if err != nil || times[0] < 1 {
			return placed(item.Value.Pos, cmp.Or(err, fmt.Errorf("a value is repeated 1 or more times, not %s", item.Times)))
		}
		rest, err := a.grow(n * min(times[0]-1, math.MaxInt/max(n, 1)))
		if err != nil {
			return placed(item.Value.Pos, err)
		}
		for len(rest) > 0 {
			rest = rest[copy(rest, once):]
		}
	}
	return nil
}

// addTuple appends one struct, union, array or vector. As in C, parts that are
// left out are zero.
func (a *array) addTuple(l *list) error {
	element, err := a.grow(1)
	switch t := a.element; {
	case err != nil:
		return err
	case !isAggregate(t):
		return fmt.Errorf("%s has no parts; a list of values goes in [ ]", t)
	case len(t.Fields) == 0:
		for _, part := range parts(t) {
			return a.fill(element[:max(t.Len, t.Lanes)*part.Size], part, l)
		}
	case len(l.Items) > len(t.Fields) || t.Kind == descriptor.Union && len(l.Items) > 1:
		return fmt.Errorf("too many values for %s", t)
	}
	for i, one := range l.Items {
		f := a.element.Fields[i]
		if err := a.fill(element[f.Offset:][:f.Type.Size], f.Type, &list{[]*item{one}}); err != nil {
			return err
		}
	}
	return nil
}

// fill stores a list of values at the start of room.
func (a *array) fill(room []byte, element *descriptor.Type, l *list) error {
	if element.Size == 0 {
		return fmt.Errorf("%s holds no value", element)
	}
	values := array{element: element, limit: int64(len(room)), constants: a.constants, notes: a.notes}
	err := values.addList(l)
	copy(room, values.data)
	return err
}

func (a *array) addFile(name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if len(data)%a.element.Size != 0 {
		return fmt.Errorf("%s has %d bytes, which is no whole number of %s (%d bytes); for numbers as text use text(@FILE)",
			name, len(data), a.element, a.element.Size)
	}
	room, err := a.grow(len(data) / a.element.Size)
	copy(room, data)
	return err
}
