package sema

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Initializer builds the value of an object from braces, designators and
// expressions as the parser meets them (C99 6.7.8). It keeps a stack of the
// objects being filled, each with the place of its next part.
type Initializer struct {
	c     *Checker
	t     *types.Type
	value ast.Expr
	stack []frame
	// designating is set between the designators of one element.
	designating bool
	// shuffled has, for each list whose designators came out of order, the place in Elems of each index.
	shuffled map[*ast.InitList]map[int64]int
	table    table
}

// frame is an object that is being filled.
type frame struct {
	t  *types.Type
	at diag.Pos
	// braced is false for an aggregate whose braces were left out.
	braced, hasParts bool
	// An aggregate's parts go in list, or from offset on in the table. current is the one being filled, and next the one after.
	list          *ast.InitList
	offset        int64
	current, next int64
	// parts collects the values of a scalar or a vector in braces.
	parts []ast.Expr
}

// NewInitializer starts the initialiser of an object of type t.
func (c *Checker) NewInitializer(t *types.Type) *Initializer {
	if n := len(c.spareInitializers); n > 0 {
		init := c.spareInitializers[n-1]
		c.spareInitializers = c.spareInitializers[:n-1]
		*init = Initializer{c: c, t: t, stack: init.stack[:0]}
		return init
	}
	return &Initializer{c: c, t: t}
}

func (init *Initializer) top() *frame { return &init.stack[len(init.stack)-1] }

// length gives the number of parts that can follow one another.
func (f *frame) length() int64 {
	switch {
	case f.t.IsRecord():
		return int64(len(f.t.Record.Fields))
	case f.t.Len == types.Unsized:
		return MaxObjectSize / max(f.t.Elem.Size(), 1)
	}
	return f.t.Len
}

// advance moves to the next part to fill and gives its type, which is Invalid when the braces are full.
func (init *Initializer) advance(at diag.Pos) *types.Type {
	init.designating = false
	if len(init.stack) == 0 {
		return init.t
	}
	f := init.top()
	for f.hasParts && f.next >= f.length() && !f.braced {
		init.stack = init.stack[:len(init.stack)-1]
		f = init.top()
	}
	switch {
	case !f.hasParts:
		return f.t.Lane()
	case f.next >= f.length():
		if f.current != excess {
			init.c.warnf(diag.WarnExcessInitializers, at, "more initialisers than '%s' has room for", f.t.Unqualified())
		}
		f.current = excess
		return invalid()
	}
	f.current, f.next = f.next, f.next+1
	if f.t.Kind == types.Array {
		return f.t.Elem
	}
	if f.t.Kind == types.Union {
		f.next = f.length()
	}
	t := f.t.Record.Fields[f.current].Type
	if t.Len == types.Unsized {
		init.c.errorf(at, "an array member with no length cannot be initialised")
		return invalid()
	}
	return t
}

// excess is the current part of a list that is already full.
const excess = -1

// set gives the current part its value.
func (init *Initializer) set(e ast.Expr) {
	if init.table.Table != nil && len(init.stack) > 0 && init.top().hasParts {
		if init.store(init.top(), e) {
			return
		}
		init.leaveTable()
	}
	*init.slot() = e
}

// slot gives the place of the current part's value, which is nil until it is set.
func (init *Initializer) slot() *ast.Expr {
	if len(init.stack) == 0 {
		return &init.value
	}
	f := init.top()
	if !f.hasParts {
		f.parts = append(f.parts, nil)
		return &f.parts[len(f.parts)-1]
	}
	if f.current == excess {
		return new(ast.Expr)
	}
	init.c.countInitializer(f.at)
	list, n := f.list, len(f.list.Elems)
	if f.t.Kind == types.Union && n > 0 && list.Elems[0].Index != f.current {
		list.Elems, n = list.Elems[:0], 0
	}
	if n > 0 && (list.Elems[n-1].Index >= f.current || init.shuffled[list] != nil) {
		if list.Elems[n-1].Index == f.current {
			return &list.Elems[n-1].Value
		}
		places := init.places(list)
		if i, found := places[f.current]; found {
			return &list.Elems[i].Value
		}
		places[f.current] = n
	}
	if n == cap(list.Elems) {
		// A table mostly fills its array, and doubling wastes less than append's slower growth.
		const firstRoom = 16
		list.Elems = slices.Grow(list.Elems, int(min(max(f.length()-int64(n), 1), int64(max(3*n, firstRoom)))))
	}
	list.Elems = append(list.Elems, ast.Init{Index: f.current})
	return &list.Elems[n].Value
}

func (init *Initializer) places(list *ast.InitList) map[int64]int {
	if init.shuffled == nil {
		init.shuffled = map[*ast.InitList]map[int64]int{}
	}
	if init.shuffled[list] == nil {
		places := make(map[int64]int, len(list.Elems))
		for i, e := range list.Elems {
			places[e.Index] = i
		}
		init.shuffled[list] = places
	}
	return init.shuffled[list]
}

// order sorts a list whose designators came out of order.
func (init *Initializer) order(list *ast.InitList) {
	if init.shuffled[list] != nil {
		slices.SortFunc(list.Elems, func(a, b ast.Init) int { return cmp.Compare(a.Index, b.Index) })
		delete(init.shuffled, list)
	}
}

// enter starts on the parts of the current part, of type t. Braces start it afresh; without them it keeps what it has.
func (init *Initializer) enter(at diag.Pos, t *types.Type, braced bool) {
	f := frame{t: t, at: at, braced: braced, hasParts: hasParts(t)}
	switch {
	case !f.hasParts, len(init.stack) == 0 && init.startTable(&f):
	case init.table.Table != nil:
		init.enterTable(&f)
	default:
		f.list = init.listOfPart(&f, braced)
	}
	init.stack = append(init.stack, f)
}

// listOfPart gives the list of the current part, which f is to fill.
func (init *Initializer) listOfPart(f *frame, afresh bool) *ast.InitList {
	slot := init.slot()
	list, started := (*slot).(*ast.InitList)
	if afresh || !started {
		list = &ast.InitList{Typed: typed(f.t.Unqualified(), f.at)}
	}
	*slot = list
	return list
}

// hasParts reports whether an object is initialised part by part, which a vector of any kind is not.
func hasParts(t *types.Type) bool { return t.IsAggregate() && !t.IsPieced() }

// Open reads an opening brace.
func (init *Initializer) Open(at diag.Pos) { init.enter(at, init.advance(at), true) }

// Close reads a closing brace.
func (init *Initializer) Close() {
	init.leaveUnbraced()
	init.closeInTable(init.top())
	f := *init.top()
	init.stack = init.stack[:len(init.stack)-1]
	if !f.hasParts {
		init.set(init.c.bracedValue(&f))
	}
}

func (init *Initializer) leaveUnbraced() {
	for !init.top().braced {
		init.stack = init.stack[:len(init.stack)-1]
	}
}

// bracedValue gives the scalar or vector that braces enclose.
func (c *Checker) bracedValue(f *frame) ast.Expr {
	t := initialType(f.t).Unqualified()
	switch {
	case t.Kind == types.Invalid:
		return Bad(f.at)
	case len(f.parts) == 0:
		return c.assignable(c.Truth(f.at, false), t, initializing)
	case t.IsPieced():
		return c.piecedLiteral(f.at, t, f.parts...)
	case t.Kind == types.Vector && (len(f.parts) > 1 || f.parts[0].Type().Kind != types.Vector && !isZeroNumber(f.parts[0])):
		return c.joinLanes(f.at, t, f.parts)
	case len(f.parts) > 1:
		c.warnf(diag.WarnExcessInitializers, f.parts[1].Pos(), "more initialisers than '%s' has room for", t)
	}
	return c.assignable(f.parts[0], t, initializing)
}

func isZeroNumber(e ast.Expr) bool {
	k, ok := e.(*ast.Const)
	return ok && k.IsZero()
}

// initialType gives the type of the value that initialises an object of type t.
func initialType(t *types.Type) *types.Type {
	if t.Kind == types.Atomic {
		return t.Elem
	}
	return t
}

// Value reads an expression.
func (init *Initializer) Value(e ast.Expr) {
	c := init.c
	if len(init.stack) > 0 {
		if _, isConstant := e.(*ast.Const); isConstant {
			c.tokens -= 2
		}
		if f := init.top(); init.appendToTable(f, e) {
			return
		} else if !f.hasParts {
			f.parts = append(f.parts, e)
			return
		} else if f.braced && !init.designating && f.next == 0 && isTextFor(e, f.t) {
			// The braces belong to the string's own array.
			init.leaveTable()
			own := *f
			own.next = own.length()
			init.stack = init.stack[:len(init.stack)-1]
			init.set(c.fitText(e.(*ast.String), own.t))
			init.stack = append(init.stack, own)
			return
		}
	}
	t := init.advance(e.Pos())
	for hasParts(t) && len(init.stack) > 0 && t.Size() > 0 && !isBad(e) && !isTextFor(e, t) && (t.Kind == types.Array || !types.Same(e.Type(), t)) {
		init.enter(e.Pos(), t, false)
		t = init.advance(e.Pos())
	}
	switch {
	case isTextFor(e, t):
		e = c.fitText(e.(*ast.String), t)
	case t.Kind == types.Array:
		e = c.reject(e, "an array's initialiser must be in braces")
	default:
		e = c.assignable(e, initialType(t), initializing)
	}
	init.set(e)
}

func isTextFor(e ast.Expr, t *types.Type) bool {
	_, isString := e.(*ast.String)
	return isString && t.Kind == types.Array && (t.Elem.Kind == types.Char || t.Elem.Kind == types.UChar)
}

// fitText gives a string the type of the array that it initialises.
func (c *Checker) fitText(s *ast.String, t *types.Type) ast.Expr {
	if t.Len == types.Unsized {
		t = c.types.Array(t.Elem, s.T.Len)
	}
	if int64(len(s.Value)) > t.Len {
		c.warnf(diag.WarnExcessInitializers, s.At, "the string is too long for '%s'", t.Unqualified())
		s.Value = s.Value[:t.Len]
	}
	s.T = t.Unqualified()
	return s
}

// designated gives the object within which a designator picks a part.
func (init *Initializer) designated(at diag.Pos) *frame {
	if init.designating {
		init.enter(at, init.advance(at), false)
	} else {
		init.leaveUnbraced()
	}
	init.designating = true
	return init.top()
}

// misdesignate makes the value after a designator in error go nowhere.
func (init *Initializer) misdesignate(f *frame) {
	if !f.hasParts && !f.braced {
		init.stack = init.stack[:len(init.stack)-1]
		f = init.top()
	}
	if f.hasParts {
		f.current, f.next = excess, f.length()
	}
}

// Field reads the designator .name.
func (init *Initializer) Field(name Name) {
	f := init.designated(name.At)
	var path []*types.Field
	if f.t.IsRecord() && hasParts(f.t) {
		path = init.c.fieldPath(nil, f.t, name)
	} else if f.t.Kind != types.Invalid {
		init.c.errorf(name.At, "'.%s' needs a struct or a union, not '%s'", init.c.text(name), f.t.Unqualified())
	}
	if path == nil {
		init.misdesignate(f)
	}
	for i, field := range path {
		if i > 0 {
			f = init.designated(name.At)
		}
		f.next = int64(field.Index)
	}
}

// Element reads the designator [index].
func (init *Initializer) Element(index ast.Expr) {
	f := init.designated(index.Pos())
	n, ok := init.c.IntegerConstant(index, "the index in a designator")
	switch {
	case !ok || f.t.Kind == types.Invalid:
	case f.t.Kind != types.Array:
		init.c.reject(index, "an index designator needs an array, not '%s'", f.t.Unqualified())
	case n < 0 || n >= f.length():
		init.c.reject(index, "index %d is outside '%s'", n, f.t.Unqualified())
	default:
		f.next = n
		return
	}
	init.misdesignate(f)
}

// finish gives the value, and the object's type with any missing length filled in.
func (init *Initializer) finish() (ast.Expr, *types.Type) {
	if init.table.values <= shortTable {
		init.leaveTable()
	}
	c, value, t := init.c, init.value, init.t
	c.spareInitializers = append(c.spareInitializers, init)
	for list := range init.shuffled {
		init.order(list)
	}
	if t.Kind != types.Array || t.Len != types.Unsized {
		return value, t
	}
	switch value := value.(type) {
	case *ast.String:
		return value, c.types.Array(t.Elem, value.T.Len)
	case *ast.Table:
		t = c.types.Array(t.Elem, value.Given())
		value.T = t.Unqualified()
		return value, t
	case *ast.InitList:
		length := int64(0)
		if n := len(value.Elems); n > 0 {
			length = value.Elems[n-1].Index + 1
		}
		t = c.types.Array(t.Elem, length)
		value.T = t.Unqualified()
		return value, t
	}
	return value, invalid()
}
