package spirv

import "slices"

// FirstOrdinary returns the index of the block's first instruction after the phis and variables, which must open it.
func (b *Block) FirstOrdinary() (index int) {
	for i, in := range b.Code {
		if op := in.Op(); op == OpPhi || op == OpVariable {
			index = i + 1
		} else if op != OpLine && op != OpNoLine {
			break
		}
	}
	return index
}

// End returns the index of the block's terminator or, if one precedes that, of its merge instruction.
func (b *Block) End() int {
	last := len(b.Code) - 1
	if last > 0 && (b.Code[last-1].Op() == OpLoopMerge || b.Code[last-1].Op() == OpSelectionMerge) {
		return last - 1
	}
	return last
}

// Phis returns the block's OpPhi instructions.
func (b *Block) Phis() []Instruction {
	return slices.DeleteFunc(slices.Clone(b.Code[:b.FirstOrdinary()]), func(in Instruction) bool { return in.Op() != OpPhi })
}

// Insert puts instructions before the one at index i.
func (b *Block) Insert(i int, code ...Instruction) { b.Code = slices.Insert(b.Code, i, code...) }

// RenamePred makes the block's phis take from the block labelled to what they took from the one labelled from.
func (b *Block) RenamePred(from, to ID) {
	for _, phi := range b.Phis() {
		for i := 4; i < len(phi); i += 2 {
			if phi[i] == from {
				phi[i] = to
			}
		}
	}
}

// AddBlock adds an empty block at the end. [Function.Refresh] moves it to just after another, unless that is nil.
func (f *Function) AddBlock(after *Block) *Block {
	b := &Block{Label: f.view.NewID(), Function: f, isFollower: after != nil}
	if f.Blocks = append(f.Blocks, b); after != nil {
		after.followers, f.isUnordered = append(after.followers, b), true
	}
	f.view.define(Instruction{2<<16 | ID(OpLabel), b.Label}, b)
	return b
}

// placeBlocks moves the blocks that were added to where they belong, the latest nearest.
func (f *Function) placeBlocks() {
	pending := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *Block) bool { return b.isFollower })
	slices.Reverse(pending)
	f.Blocks, f.isUnordered = make([]*Block, 0, len(f.Blocks)), false
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		f.Blocks, pending = append(f.Blocks, b), append(pending[:len(pending)-1], b.followers...)
		b.followers, b.isFollower = nil, false
	}
}

// Split moves the instructions of b from index i on into a new block, to which b then branches. It mends the phis
// that name b, and may be called many times before [Function.Refresh].
func (f *Function) Split(b *Block, i int) *Block {
	v, rest := f.view, f.AddBlock(b)
	rest.Code = slices.Clone(b.Code[i:]) // splitting a block many times from its end then copies it once
	b.Code = append(b.Code[:i], v.Make(OpBranch, rest.Label))
	for label := range v.Targets(rest.Terminator()) {
		v.BlockOf(*label).RenamePred(b.Label, rest.Label)
	}
	return rest
}

// Decorations returns, for each id that has this decoration, the operands that follow it.
func (v *View) Decorations(d Decoration) map[ID][]ID {
	found := map[ID][]ID{}
	for in := range v.sections[secAnnotations].Instructions() {
		if in.Op() == OpDecorate && Decoration(in.Operand(2)) == d {
			found[in[1]] = in[3:]
		}
	}
	return found
}

// CopyDecorations gives the copy of each id the decorations of the original.
func (v *View) CopyDecorations(copies map[ID]ID) {
	for in := range v.sections[secAnnotations].Instructions() {
		if made := copies[in.Operand(1)]; made != 0 && in.Op() == OpDecorate {
			v.add(secAnnotations, OpDecorate, append([]ID{made}, in[2:]...)...)
		}
	}
}

// AddToInterfaces lists a variable in the interface of every kernel, if the module's version asks for that.
func (v *View) AddToInterfaces(variable ID, class StorageClass) {
	if class != StorageClassInput && v.version < Version1_4 {
		return
	}
	old := v.sections[secEntryPoints]
	v.sections[secEntryPoints] = nil
	for in := range old.Instructions() {
		if !slices.Contains(in[in.stringEnd(3):], variable) {
			in = append(in, variable)
		}
		v.add(secEntryPoints, OpEntryPoint, in[1:]...)
	}
}

// RemoveGlobals removes the types, constants and variables for which unwanted holds. Nothing may still name them.
func (v *View) RemoveGlobals(unwanted func(Instruction) bool) {
	v.setGlobals(v.Globals().without(unwanted))
}

// ZeroInitialisers makes the chosen variables outside functions start as zeros. Each must have an initialiser.
func (v *View) ZeroInitialisers(chosen func(variable ID) bool) {
	var code Code
	for in := range v.Globals().Instructions() {
		if in.Op() == OpVariable && chosen(in[2]) {
			typ := v.TypeOf(in[4])[1]
			in[4] = v.NewID()
			v.EmitResult(&code, OpConstantNull, typ, in[4])
		}
		code = append(code, in...)
	}
	v.setGlobals(code)
}

func (v *View) setGlobals(code Code) {
	v.sections[secGlobals], v.unique, v.indexed = code, uniqueTable{unindexed: len(code)}, 0
	v.defineGlobals()
}

// AddParameter gives the function one more parameter. It leaves the calls as they are.
func (f *Function) AddParameter(typ, id ID) {
	v := f.view
	header := v.Definition(f.ID)
	header[4] = v.Type(OpTypeFunction, append(slices.Clone(v.Definition(header[4])[2:]), typ)...)
	f.Head, f.parameters = append(f.Head, v.Make(OpFunctionParameter, typ, id)), nil
	v.define(f.Head[len(f.Head)-1], nil)
}
