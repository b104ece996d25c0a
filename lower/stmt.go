package lower

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

func (f *function) statement(n ast.Node) {
	if n == nil || f.b.Bound() > spirv.MaxBound || f.isDead() && !f.canBeEntered(n) {
		return
	}
	if block, ok := n.(*ast.Block); ok {
		for _, s := range block.Stmts {
			f.statement(s)
		}
		return
	}
	f.locate(n.Pos())
	switch s := n.(type) {
	case ast.Expr:
		f.effects(s)
	case *ast.Decl:
		f.declare(s.Var)
	case *ast.If:
		f.ifStatement(s)
	case *ast.Loop:
		f.loop(s)
	case *ast.Switch:
		f.switchStatement(s)
	case *ast.Case:
		f.entries++
		f.jump(f.firstCase + blockID(s.Index))
		f.begin(f.firstCase + blockID(s.Index))
	case *ast.Label:
		f.entries++
		f.jump(f.firstLabel + blockID(s.Index))
		f.beginOpen(f.firstLabel + blockID(s.Index))
	case *ast.Goto:
		f.jumpAway(f.firstLabel + blockID(s.Label.Index))
	case *ast.Break:
		f.jumpAway(f.breakTo)
	case *ast.Continue:
		f.jumpAway(f.continueTo)
	case *ast.Return:
		f.leave(s.Value)
		f.skipRest()
	default:
		f.report.Errorf(n.Pos(), "internal error: a %T is not a statement", n)
	}
}

func (f *function) jumpAway(to blockID) {
	f.jump(to)
	f.skipRest()
}

// canBeEntered reports whether a statement may hold a label or a case.
func (f *function) canBeEntered(n ast.Node) bool {
	return (f.fn.NumLabels > 0 || f.firstCase != 0) && f.entrances.In(n)
}

func (f *function) ifStatement(s *ast.If) {
	start, then, end := f.region(), f.newBlock(), f.newBlock()
	otherwise := end
	if s.Else != nil {
		otherwise = f.newBlock()
	}
	f.branch(s.Cond, then, otherwise)
	f.join(then, start)
	f.statement(s.Then)
	f.jump(end)
	if s.Else != nil {
		f.join(otherwise, start)
		f.statement(s.Else)
		f.jump(end)
	}
	f.join(end, start)
}

func (f *function) loop(s *ast.Loop) {
	constant, _ := s.Cond.(*ast.Const)
	runsOnce := s.TestLast && constant != nil && constant.IsZero()
	f.statement(s.Init)
	start, outerBreak, outerContinue := f.region(), f.breakTo, f.continueTo
	header, next, exit := f.newBlock(), f.newBlock(), f.newBlock()
	f.breakTo, f.continueTo = exit, next

	f.jump(header)
	if runsOnce {
		f.begin(header)
	} else {
		f.beginOpen(header)
	}
	if control := f.loopControl(s); control != spirv.LoopControlNone {
		f.blocks[header].hint = loopHint{control, s.Unroll, exit, next}
		rest := f.newBlock()
		f.jump(rest)
		f.begin(rest)
	}
	if s.Cond != nil && !s.TestLast {
		test, body := f.region(), f.newBlock()
		f.branch(s.Cond, body, exit)
		f.join(body, test)
	}
	body := f.region()
	f.statement(s.Body)
	f.jump(next)
	f.join(next, body)
	f.statement(s.Post)
	if s.TestLast {
		f.locate(s.Cond.Pos())
		f.branch(s.Cond, header, exit)
	} else {
		f.jump(header)
	}
	f.join(exit, start)
	if !runsOnce {
		f.leap(start) // even from a sole predecessor, since no search can climb past the header
	}
	f.breakTo, f.continueTo = outerBreak, outerContinue
}

func (f *function) switchStatement(s *ast.Switch) {
	tag := f.value(s.Tag)
	start, outerBreak, outerCase := f.region(), f.breakTo, f.firstCase
	exit := f.newBlock()
	f.breakTo, f.firstCase = exit, exit+1
	otherwise := exit
	for _, c := range s.Cases {
		if id := f.newBlock(); c.IsDefault {
			otherwise = id
		}
	}
	f.dispatch(tag, s.Tag.Type(), s.Cases, otherwise)
	f.skipRest()
	f.statement(s.Body)
	f.jump(exit)
	f.entries -= len(s.Cases)
	f.join(exit, start)
	f.breakTo, f.firstCase = outerBreak, outerCase
}

// dispatch jumps to a case, through several OpSwitches if one cannot hold them all.
func (f *function) dispatch(tag spirv.ID, t *types.Type, cases []*ast.Case, otherwise blockID) {
	if len(cases) > spirv.MaxCases {
		rest := f.newBlock()
		f.dispatch(tag, t, cases[:spirv.MaxCases], rest)
		f.begin(rest)
		f.dispatch(tag, t, cases[spirv.MaxCases:], otherwise)
		return
	}
	if !slices.ContainsFunc(cases, func(c *ast.Case) bool { return !c.IsDefault }) {
		f.jump(otherwise)
		return
	}
	mark := len(f.operands)
	f.push(tag)
	f.push(f.edgeTo(otherwise))
	for _, c := range cases {
		if c.IsDefault {
			continue
		}
		if f.push(spirv.ID(c.Value)); t.Size() == 8 {
			f.push(spirv.ID(c.Value >> 32))
		}
		f.push(f.edgeTo(f.firstCase + blockID(c.Index)))
	}
	f.do(spirv.OpSwitch, f.pop(mark)...)
}
