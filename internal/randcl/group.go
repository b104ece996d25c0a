package randcl

// GroupSize is the most work-items that a kernel's work-group may have.
const GroupSize = 32

// groupStatement writes one that all work-items must reach. Drivers for CPUs cut a kernel at each barrier, and
// have to carry every live value over the cut.
func (g *generator) groupStatement() {
	switch g.IntN(4) {
	case 0:
		g.line("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);")
	case 1:
		i := g.counter()
		g.line("for (; %s < K(int, %d); %[1]s++) {", i, g.IntN(4))
		g.block(1)
		g.exchange()
		g.block(1)
		g.line("}")
	default:
		g.exchange()
	}
}

// exchange passes a value to another work-item.
func (g *generator) exchange() {
	g.line("shared[get_local_id(0)] = %s;", g.assignable(intType, 1))
	g.line("barrier(CLK_LOCAL_MEM_FENCE);")
	g.line("h = h * 31 + shared[(get_local_id(0) + %d) %% get_local_size(0)];", g.IntN(GroupSize))
	g.line("barrier(CLK_LOCAL_MEM_FENCE);")
}
