package quirks

// Mesa turns branches into nested loops and ifs. What it makes of a loop with several ways in is often wrong, and differs
// from build to build. PoCL crashes on one that lies between barriers.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// joinLoopEntries gives each such loop a new header, whose switch goes on to where the way in led.
func joinLoopEntries(m *module) (changed bool) {
	for _, f := range m.Functions {
		tangled := tangledLoops(f)
		if len(tangled) == 0 {
			continue
		}
		start := m.edit(f)
		for _, loop := range f.Loops().All {
			if tangled[loop] && !tangled[loop.Parent] {
				start.joinEntries(loop, tangled)
			}
		}
		start.prepend()
		putInOrder(f)
		m.mendUses(f)
		changed = true
	}
	return changed
}

// tangledLoops gives the loops that have several ways in, and those that lie between two of them in a nest.
func tangledLoops(f *spirv.Function) map[*spirv.Loop]bool {
	tangled, isWithin := map[*spirv.Loop]bool{}, map[*spirv.Loop]bool{}
	for _, loop := range f.Loops().All {
		if !loop.Irreducible && !isWithin[loop.Parent] {
			continue
		}
		isWithin[loop] = true
		for l := loop; loop.Irreducible && isWithin[l] && !tangled[l]; l = l.Parent {
			tangled[l] = true
		}
	}
	return tangled
}

// joinEntries sends through one switch all that enters the loop, and all that goes round a tangled loop in it.
func (e *editor) joinEntries(loop *spirv.Loop, tangled map[*spirv.Loop]bool) {
	f, word := e.f, e.TypeInt(32)
	header := f.AddBlock(nil)
	var choices, cases []spirv.ID
	for _, b := range loop.Blocks {
		inner := f.Loops().Of(b)
		if end := b.End(); tangled[inner] && b.Code[end].Op() == spirv.OpLoopMerge {
			b.Code = slices.Delete(b.Code, end, end+1)
		}
		from := slices.DeleteFunc(slices.Clone(b.Preds), func(p *spirv.Block) bool {
			goesRound := tangled[inner] && b == inner.Header && inner.Contains(p)
			return !f.Dominators().Has(p) || loop.Contains(p) && !goesRound
		})
		if len(from) == 0 {
			continue
		}
		number := uint64(len(cases) / 2)
		departures, arrival := e.divert(from, header, b)
		for _, departure := range departures {
			choices = append(choices, e.constant(word, number), departure.Label)
		}
		cases = append(cases, spirv.ID(number), arrival.Label)
	}
	e.do(spirv.OpSwitch, append([]spirv.ID{e.value(spirv.OpPhi, word, choices...)}, cases[1:]...)...) // case 0 is the default
	e.insert(header, 0)
}

// divert makes the edges into a block depart for another. That is to lead to arrival, and the phis' values go by variables.
func (e *editor) divert(from []*spirv.Block, through, to *spirv.Block) (departures []*spirv.Block, arrival *spirv.Block) {
	departureOf := map[spirv.ID]*spirv.Block{}
	for _, b := range from {
		departure := e.f.AddBlock(nil)
		e.redirect(b, to.Label, departure.Label)
		departure.Insert(0, e.Make(spirv.OpBranch, through.Label))
		departures, departureOf[b.Label] = append(departures, departure), departure
	}
	arrival = e.f.AddBlock(nil)
	for at, phi := range to.Code[:to.FirstOrdinary()] {
		if phi.Op() != spirv.OpPhi {
			continue
		}
		slot := e.variable(phi[1])
		operands := []spirv.ID{phi[1], phi[2], e.value(spirv.OpLoad, phi[1], slot), arrival.Label}
		for way := range slices.Chunk(phi[3:], 2) {
			if departure := departureOf[way[1]]; departure != nil {
				departure.Insert(departure.End(), e.Make(spirv.OpStore, slot, way[0]))
			} else {
				operands = append(operands, way...)
			}
		}
		to.Code[at] = e.Make(spirv.OpPhi, operands...)
	}
	e.do(spirv.OpBranch, to.Label)
	e.insert(arrival, 0)
	return departures, arrival
}

// putInOrder moves each block to after its dominators, as SPIR-V requires.
func putInOrder(f *spirv.Function) {
	f.Refresh()
	unreached := slices.DeleteFunc(slices.Clone(f.Blocks), f.Dominators().Has)
	f.Blocks = slices.Concat(f.ReversePostorder(), unreached)
}
