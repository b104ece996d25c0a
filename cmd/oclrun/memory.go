package main

import (
	"fmt"

	"github.com/oclcc/oclcc/cl"
)

type buffer struct {
	*cl.Buffer[byte]
	initial []byte
}

func (b *binding) newBuffer(v *value) (any, error) {
	contents := b.array()
	var err error
	switch {
	case v.name() != "":
		_, err = contents.grow(b.step.workItems())
	case v.isNumber():
		// It would be a buffer of one, and was more likely meant as a size.
		err = fmt.Errorf("want a buffer, such as [%s] or zeros(%[1]s)", v.Range.From)
	default:
		err = contents.add(v)
	}
	if err != nil {
		return nil, err
	}
	made, err := cl.NewBuffer[byte](b.ctx, len(contents.data))
	if err != nil {
		return nil, err
	}
	return b.record(v, buffer{made, contents.data})
}

func (b buffer) argument() any                        { return b.Buffer }
func (b buffer) start(q *cl.Queue) error              { return b.Write(q, 0, b.initial) }
func (b buffer) elements(q *cl.Queue) ([]byte, error) { return b.ReadAll(q) }

type pipe struct {
	*cl.Pipe[cl.Untyped]
	initial []byte
	used    bool
}

// newPipe takes a name, data, pipe(CAPACITY) or pipe(CAPACITY, DATA).
func (b *binding) newPipe(v *value) (_ any, err error) {
	capacity, contents := b.step.workItems(), b.array()
	switch args := v.argumentsOf("pipe"); {
	case v.name() != "":
	case v.isNumber() || v.Call != nil && v.Call.Name == "pipe" && len(args) != 1 && len(args) != 2:
		err = fmt.Errorf("want a name, data, pipe(CAPACITY) or pipe(CAPACITY, DATA) for a %s", b.param.Declaration())
	case args == nil:
		err = contents.add(v)
		capacity = max(capacity, contents.len())
	default:
		if capacity, err = b.count(args[0]); err == nil && len(args) == 2 {
			err = contents.add(args[1])
		}
	}
	if err != nil {
		return nil, err
	}
	if contents.len() > capacity {
		return nil, fmt.Errorf("%d packets do not fit in a pipe of %d", contents.len(), capacity)
	}
	made, err := cl.NewUntypedPipe(b.ctx, b.element.Size, capacity)
	if err != nil {
		return nil, err
	}
	return b.record(v, &pipe{Pipe: made, initial: contents.data})
}

func (p *pipe) argument() any { return p.Pipe }

func (p *pipe) start(q *cl.Queue) (err error) {
	if p.used {
		err = p.Reset(q)
	}
	if p.used = true; err == nil && len(p.initial) > 0 {
		err = p.WriteBytes(q, p.initial)
	}
	return err
}

// elements empties the pipe.
func (p *pipe) elements(q *cl.Queue) ([]byte, error) {
	n, err := p.Len(q)
	if err != nil || n == 0 {
		return nil, err
	}
	packets := make([]byte, n*p.PacketSize())
	_, err = p.ReadBytes(q, packets)
	return packets, err
}
