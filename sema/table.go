package sema

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// An array that may be long is first taken for a table: its numbers go straight to their bytes, and leave no nodes.
// At the first value that is not a plain number, or that leaves it mostly gaps, it turns into the lists that it would have had.

// shortTable is the number of values up to which lists do as well.
const shortTable = 64

// table is the state of an initialiser that is an [ast.Table] so far.
type table struct {
	*ast.Table
	// values counts those given, and gaps the bytes between them.
	values, gaps int64
}

// MakeTables lets the tree have [ast.Table] nodes.
func (c *Checker) MakeTables() { c.makesTables = true }

// startTable takes the whole object for a table, and reports whether it may be one.
func (init *Initializer) startTable(f *frame) bool {
	t := f.t
	if !init.c.makesTables || t.Kind != types.Array || t.Len != types.Unsized && t.Size() <= shortTable || !ast.CanBeTable(t) {
		return false
	}
	init.table = table{Table: &ast.Table{Typed: typed(t.Unqualified(), f.at)}}
	init.value = init.table.Table
	return true
}

// offsetOfPart gives the place in the table of the part that is being filled.
func (f *frame) offsetOfPart() int64 {
	_, offset := f.t.Part(f.current)
	return f.offset + offset
}

// enterTable starts on an aggregate within the table.
func (init *Initializer) enterTable(f *frame) {
	f.offset = init.top().offsetOfPart()
	if data := init.table.Data; f.braced && f.offset < int64(len(data)) {
		clear(data[f.offset:min(f.offset+f.t.Size(), int64(len(data)))])
	}
}

// closeInTable ends braces. Empty ones past the table's end can still decide its length, which only a list can record.
func (init *Initializer) closeInTable(f *frame) {
	if init.table.Table != nil && f.hasParts && f.offset >= int64(len(init.table.Data)) {
		init.leaveTable()
	}
}

// store puts the value of f's current part in the table, and reports whether it could.
func (init *Initializer) store(f *frame, e ast.Expr) bool {
	if f.current == excess {
		return true
	}
	t, start := &init.table, f.offsetOfPart()
	length, end := int64(len(t.Data)), start+e.Type().Size()
	gaps := t.gaps + max(start-length, 0)
	if !ast.IsLiteral(e) || gaps > shortTable+length-t.gaps || gaps+t.values > MaxInitializers {
		return false
	}
	if end > int64(cap(t.Data)) {
		t.Data = slices.Grow(t.Data, int(max(end-length, length, shortTable)))
	}
	t.Data, t.gaps, t.values = t.Data[:max(end, length)], gaps, t.values+1
	ast.Store(t.Data[start:], e)
	init.c.countInitializer(f.at)
	init.c.recycle(e)
	return true
}

// appendToTable is the short way for a number that follows the last one in an array of numbers. It reports whether e is one.
func (init *Initializer) appendToTable(f *frame, e ast.Expr) bool {
	k, ok := e.(*ast.Const)
	t := &init.table
	if !ok || t.Table == nil || f.t.Kind != types.Array || f.next == f.t.Len || !f.t.Elem.IsArithmetic() || !k.T.IsArithmetic() {
		return false
	}
	start, end := len(t.Data), len(t.Data)+int(f.t.Elem.Size())
	if f.offset+f.next*f.t.Elem.Size() != int64(start) || end > cap(t.Data) || !init.c.countInitializer(f.at) {
		return false
	}
	if k.T.Kind != f.t.Elem.Kind {
		init.c.warnOfLostValue(k, f.t.Elem)
		init.c.foldConvert(k, f.t.Elem)
	}
	init.designating, f.current, f.next = false, f.next, f.next+1
	t.Data, t.values = t.Data[:end], t.values+1
	ast.Store(t.Data[start:], k)
	init.c.consts.Undo(k)
	return true
}

// recycle takes back the constants of a literal that will not be in the tree.
func (c *Checker) recycle(literal ast.Expr) {
	switch e := literal.(type) {
	case *ast.Const:
		c.consts.Undo(e)
	case *ast.VectorLit:
		for _, lane := range slices.Backward(e.Parts) {
			c.recycle(lane)
		}
	}
}

// leaveTable turns the table, if there is one, into lists, and gives each open aggregate its own.
func (init *Initializer) leaveTable() {
	if init.table.Table == nil {
		return
	}
	init.value, init.table = init.table.List(), table{}
	frames := init.stack
	for i := range frames {
		if f := &frames[i]; f.hasParts {
			init.stack = frames[:i]
			f.list = init.listOfPart(f, false)
		}
	}
	init.stack = frames
}
