package types

// handle gives the one instance of a type whose bits are the driver's.
func (u *Universe) handle(t Type, variant int64) *Type {
	key := derivation{t.Elem, variant, int64(t.Kind)}
	if made := u.derived[key]; made != nil {
		return made
	}
	t.size = u.pointerSize
	if t.Kind == ReserveID {
		t.size = 8 // a software pipe keeps two counters in it
	}
	return u.remember(key, t)
}

// Opaque gives sampler_t, event_t, clk_event_t, queue_t or reserve_id_t.
func (u *Universe) Opaque(kind Kind) *Type { return u.handle(Type{Kind: kind}, 0) }

// Block gives the type of a block with the given function type.
func (u *Universe) Block(function *Type) *Type {
	return u.handle(Type{Kind: Block, Elem: function.Bare()}, 0)
}

// Pipe gives the pipe of the given packets. Its Elem keeps the name that the user wrote.
func (u *Universe) Pipe(packet *Type, access Access) *Type {
	t := Type{Kind: Pipe, Elem: packet.Unqualified(), Access: access}
	if t.Elem.bare != nil {
		t.bare = u.Pipe(packet.Bare(), access)
		t.canonical = t.bare
	}
	return u.handle(t, int64(access))
}

// Image gives an image type.
func (u *Universe) Image(shape Shape, access Access) *Type {
	variant := int64(shape.Dims)<<2 | int64(access)
	for _, flag := range [...]bool{shape.Buffer, shape.Arrayed, shape.Depth, shape.MSAA} {
		variant <<= 1
		if flag {
			variant |= 1
		}
	}
	return u.handle(Type{Kind: Image, Shape: shape, Access: access}, variant)
}

// Atomic gives the atomic type that holds a scalar.
func (u *Universe) Atomic(value *Type) *Type { return u.atomic(value.Bare(), 0) }

// AtomicFlag gives atomic_flag.
func (u *Universe) AtomicFlag() *Type { return u.atomic(Basic(Int), 1) }

func (u *Universe) atomic(value *Type, flag int64) *Type {
	key := derivation{value, flag, int64(Atomic)}
	if t := u.derived[key]; t != nil {
		return t
	}
	return u.remember(key, Type{Kind: Atomic, Elem: value, Flag: flag != 0, size: value.size})
}

// NDRange gives ndrange_t, with the members that SPIR-V's OpBuildNDRange fills.
func (u *Universe) NDRange() *Type {
	if u.ndRange == nil {
		record := u.NewRecord(Struct, "")
		record.Record.Alias = "ndrange_t"
		sizes := u.Array(u.size, 3)
		record.Complete([]Field{
			{Name: "workDimension", Type: Basic(UInt)},
			{Name: "globalWorkOffset", Type: sizes},
			{Name: "globalWorkSize", Type: sizes},
			{Name: "localWorkSize", Type: sizes},
		}, 0)
		u.ndRange = u.Named("ndrange_t", record)
	}
	return u.ndRange
}
