package randcl

import (
	"fmt"
	"slices"
	"strings"
)

// block writes statements in a scope of their own.
func (g *generator) block(count int) {
	outer := len(g.variables)
	g.line("{")
	g.statements(count)
	g.hash(g.variables[outer:])
	g.line("}")
	g.variables = g.variables[:outer]
}

func (g *generator) statements(count int) {
	for range count {
		if g.budget--; g.budget <= 0 {
			g.assignment()
			continue
		}
		pick(g, g.declaration, g.declaration, g.floatDeclaration, g.assignment, g.assignment, g.assignment, g.assignment,
			g.pointer, g.call, g.recordCopy, g.ifStatement, g.ifStatement, g.loop, g.switchStatement, g.forwardLabel, g.irreducible, g.jump, g.jump)()
	}
}

// hash mixes parts of the variables into h, the function's result.
func (g *generator) hash(variables []variable) {
	for _, v := range variables {
		for range 1 + len(v.shape.parts) {
			text, s := g.part(v)
			g.line("h = h * 31 + %s;", text+g.swizzle(s.number, 1))
		}
	}
}

func (g *generator) declaration() {
	g.declare(g.shape())
}

func (g *generator) declare(s *shape) variable {
	v := variable{text: g.name("v"), shape: s}
	g.line("%s = %s;", s.declare(v.text), g.initializer(s))
	g.variables = append(g.variables, v)
	return v
}

// assignment mostly hashes the value too, which a later assignment would otherwise hide.
func (g *generator) assignment() {
	text, n := g.typedEffect()
	if g.oneIn(5) {
		g.line("%s;", text)
		return
	}
	g.line("{ %s t = (%s);", n, text)
	for range min(n.lanes, 3) {
		g.line("h = h * 31 + t%s;", g.swizzle(n, 1))
	}
	g.line("}")
}

// effect gives an expression that changes one place, which is all that is done between two sequence points.
func (g *generator) effect() string {
	text, _ := g.typedEffect()
	return text
}

func (g *generator) typedEffect() (string, number) {
	text, n := g.place(true)
	if lanes := pick(g, 1, 2, 3, 4, 8); lanes < n.lanes {
		text, n = text+g.swizzle(n, lanes), n.withLanes(lanes)
	}
	wraps := !n.signed || n.lanes == 1 && n.bits < 32
	operand := n
	if n.lanes == 1 {
		operand = g.scalar()
	}
	switch choice := g.IntN(10); {
	case choice == 0 && wraps:
		return fmt.Sprintf(pick(g, "%s++", "%s--", "++%s", "--%s"), text), n
	case choice == 1:
		return fmt.Sprintf("%s %s %s", text, pick(g, "/=", "%="), divisor(g.expression(operand, 1), operand)), n
	case choice == 2:
		return fmt.Sprintf("%s %s %s", text, pick(g, "&=", "|=", "^=", ">>="), g.expression(operand, 2)), n
	case choice < 6 && (n.lanes == 1 && !common(n, operand).signed || n.lanes > 1 && wraps):
		return fmt.Sprintf("%s %s %s", text, pick(g, "+=", "-=", "*="), g.expression(operand, 2)), n
	}
	return fmt.Sprintf("%s = %s", text, g.assignable(n, 2+g.IntN(2))), n
}

func (g *generator) condition() string {
	test := func() string { return fmt.Sprintf("(%s & %d)", g.assignable(intType, 1), 1<<g.IntN(3)) }
	switch g.IntN(6) {
	case 0:
		return fmt.Sprintf("%s %s (%s, %s)", test(), pick(g, "&&", "||"), g.effect(), test())
	case 1:
		return fmt.Sprintf("!(%s ? (%s, %s) : %s)", test(), g.effect(), test(), test())
	case 2:
		return g.assignable(intType, 2)
	}
	return test()
}

// pointer declares one to an older variable, which therefore outlives it. The pointer is generic, and may be to either of two spaces.
func (g *generator) pointer() {
	v, name := g.variable(true), g.name("p")
	if v.shape.length > 0 && v.shape.parts[0].length == 0 {
		v = variable{text: fmt.Sprintf("*(%s + %s)", v.text, g.index(v.shape.length)), shape: v.shape.parts[0]}
	}
	if v.shape.length > 0 {
		return
	}
	other := g.alike(v)
	g.line("%s *%s = &%s;", v.shape.name, name, v.text)
	g.line("if (%s) %s = &%s;", g.condition(), name, other.text)
	g.variables = append(g.variables, variable{text: "(*" + name + ")", shape: v.shape})
}

// alike gives a writable variable of the type of v, which may be v itself.
func (g *generator) alike(v variable) variable {
	return pick(g, append(slices.DeleteFunc(slices.Clone(g.variables), func(o variable) bool {
		return o.isReadOnly || o.shape.name != v.shape.name
	}), v)...)
}

func (g *generator) recordCopy() {
	v := g.variable(true)
	if !v.shape.isRecord() {
		g.assignment()
		return
	}
	g.line("%s = %s ? %s : (%s)%s;", v.text, g.assignable(intType, 1), g.alike(v).text, v.shape.name, g.initializer(v.shape))
}

func (g *generator) call() {
	if len(g.functions) == 0 {
		g.declaration()
		return
	}
	f := pick(g, g.functions...)
	arguments := []string{"zero", "memory"}
	for _, param := range f.params {
		v := g.declare(param.shape)
		if param.isPointer {
			v.text = "&" + g.alike(v).text
		}
		arguments = append(arguments, v.text)
	}
	result := variable{text: g.name("v"), shape: f.result}
	g.line("%s = %s(%s);", f.result.declare(result.text), f.name, strings.Join(arguments, ", "))
	g.variables = append(g.variables, result)
}

func (g *generator) ifStatement() {
	g.line("if (%s)", g.condition())
	g.block(1 + g.IntN(3))
	if g.oneIn(2) {
		g.line("else")
		pick(g, g.ifStatement, func() { g.block(2) }, func() { g.block(1) })()
	}
}

// counter declares a variable that only its loop changes.
func (g *generator) counter() string {
	v := variable{text: g.name("i"), shape: numberShape(g.scalar()), isReadOnly: true}
	g.line("%s = 0;", v.shape.declare(v.text))
	g.variables = append(g.variables, v)
	return v.text
}

// within writes a block in which those jumps are possible too.
func (g *generator) within(count int, jumps ...string) {
	outer := len(g.jumps)
	g.jumps = append(g.jumps, jumps...)
	g.block(count)
	g.jumps = g.jumps[:outer]
}

func (g *generator) loop() {
	i, rounds := g.counter(), fmt.Sprintf("K(int, %d)", g.IntN(5))
	form := pick(g, [2]string{"for (; I < N; I++)"}, [2]string{"while (I++ < N)"}, [2]string{"do", "while (++I < N);"})
	fill := strings.NewReplacer("I", i, "N", rounds)
	g.line("%s", fill.Replace(form[0]))
	g.within(2+g.IntN(3), "break", "continue")
	g.line("%s", fill.Replace(form[1]))
}

func (g *generator) switchStatement() {
	n := g.scalar()
	g.line("switch (%s %% 4) {", g.expression(n, 1))
	labels := []string{"case 0", "case 1", "case 2", "case 3", "case -1", "case -2", "default"}
	for _, i := range g.Perm(len(labels))[:1+g.IntN(4)] {
		g.line("%s:", labels[i])
		g.within(1+g.IntN(2), "break")
		g.line("%s", pick(g, "", "break;", "break;"))
	}
	g.line("}")
}

func (g *generator) forwardLabel() {
	label := g.name("end")
	g.within(2+g.IntN(2), "goto "+label, "goto "+label)
	g.line("%s:;", label)
}

// irreducible writes a loop of gotos that has two ways in.
func (g *generator) irreducible() {
	i, top, middle := g.counter(), g.name("top"), g.name("middle")
	if !g.avoid.TwoWayLoops {
		g.line("if (%s) goto %s;", g.condition(), middle)
	}
	g.line("%s:", top)
	g.block(1)
	g.line("%s:", middle)
	g.block(1)
	g.line("if (%s++ < 2) goto %s;", i, top)
}

func (g *generator) jump() {
	if len(g.jumps) == 0 {
		g.assignment()
		return
	}
	g.line("if (%s) %s;", g.condition(), pick(g, g.jumps...))
}
