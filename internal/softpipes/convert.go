package softpipes

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/pipebuf"
	"github.com/oclcc/oclcc/spirv"
)

// Serves reports whether modules can be converted for a device. A reserve id must keep its size, which is a pointer's.
func Serves(d *device.Description) bool { return len(d.SPIRV) > 0 && d.AddressBits == 64 }

// Convert returns the module with software pipes for a device, or the reason why it cannot have them. The result needs
// its workarounds again. Its description says what its pipes are, and for another compiler's module lists no kernels.
func Convert(ctx context.Context, m *spirv.Module, d *device.Description) (converted []byte, err error) {
	// Nothing has validated the module, and each operand is taken to be what the specification says.
	defer func() {
		if failure := recover(); failure != nil {
			converted, err = nil, fmt.Errorf("is it valid? (%v)", failure)
		}
		if err != nil {
			err = fmt.Errorf("cannot give the SPIR-V module software pipes: %w", err)
		}
	}()
	switch {
	case !Serves(d) || m.Addressing != spirv.AddressingModelPhysical64:
		return nil, errors.New("that takes 64-bit addresses; compile it with --pipes=software")
	case m.Has(spirv.CapabilityPipeStorage):
		return nil, errors.New("it has pipes at program scope")
	}
	description, err := descriptor.Decode(m.Strings)
	if err != nil {
		return nil, err
	}
	v, err := m.View()
	if err != nil {
		return nil, err
	}
	c := converter{
		View: v, device: d, description: cmp.Or(description, new(descriptor.Module)),
		edits: map[*spirv.ID][]spirv.Instruction{}, replacements: map[spirv.ID]spirv.ID{},
	}
	if err := c.convert(ctx); err != nil {
		return nil, err
	}
	return c.Bytes()
}

type converter struct {
	*spirv.View
	device      *device.Description
	description *descriptor.Module
	library     library
	calls       []call
	// edits has what takes an instruction's place, by the address of its first word.
	edits map[*spirv.ID][]spirv.Instruction
	// replacements has the types and values that others stand in for.
	replacements map[spirv.ID]spirv.ID
	// shared is the local variable through which a work-group learns its reservation, once there is one.
	shared spirv.ID
}

func (c *converter) convert(ctx context.Context) error {
	anyQuery := c.library.add(pipeRoutine(builtins.PipeOf(spirv.OpGetMaxPipePackets, builtins.NoScope), packet{}))
	if err := c.eachInstruction(c.notePipeCall); err != nil {
		return err
	}
	if c.description.SubGroupPipes && hasSingleLanes(c.device, c.description) {
		if err := c.narrowSubGroups(); err != nil {
			return fmt.Errorf("on %s a reservation by sub-group takes sub-groups of one work-item, but %w", c.device.Name, err)
		}
	}
	routines, err := c.library.importInto(ctx, c.View, c.device)
	if err != nil {
		return err
	}
	for _, call := range c.calls {
		c.edits[&call.old[0]] = c.callOf(routines[call.routine], call)
	}
	c.applyEdits()
	buffer, reservation := c.parameterTypes(routines[anyQuery])[0], c.TypeInt(64)
	for in := range c.Globals().Instructions() {
		switch in.Op() {
		case spirv.OpTypePipe:
			c.replacements[in[1]] = buffer
		case spirv.OpTypeReserveId:
			c.replacements[in[1]] = reservation
		}
	}
	c.Replace(c.replacements)
	c.redescribe()
	return nil
}

func (c *converter) eachInstruction(visit func(spirv.Instruction) error) error {
	for _, f := range c.Functions {
		for _, in := range f.Instructions() {
			if err := visit(in); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *converter) applyEdits() {
	for _, f := range c.Functions {
		for _, b := range f.Blocks {
			var code []spirv.Instruction
			for _, in := range b.Code {
				if instead, isEdited := c.edits[&in[0]]; isEdited {
					code = append(code, instead...)
				} else {
					code = append(code, in)
				}
			}
			b.Code = code
		}
	}
}

// redescribe replaces what the module says of itself. Its checksum has lapsed, as after any change.
func (c *converter) redescribe() {
	c.RemoveFromPreamble(func(in spirv.Instruction) bool {
		if in.Op() == spirv.OpString {
			text, _ := in.StringAt(2)
			return descriptor.IsPiece(text) || quirks.IsRecord(text)
		}
		return in.Op() == spirv.OpCapability && spirv.Capability(in[1]) == spirv.CapabilityPipes
	})
	c.description.Pipes, c.description.PipeLayout = descriptor.SoftwarePipes, pipebuf.Version
	for _, piece := range c.description.Encode() {
		c.String(piece)
	}
}
