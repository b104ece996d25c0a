package pipebuf_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
)

// BenchmarkTransfer writes packets with one kernel and reads them with another. A software pipe takes turns
// with two plain copies, with two that count their work-groups, and with the device's own pipe, so that all meet the same load; each figure is a median
// of the two kernels' times.
func BenchmarkTransfer(b *testing.B) {
	dev := cltest.Device(b)
	packets := 1 << 20
	if dev.Type == device.GPU {
		packets = 1 << 25
	}
	for _, scope := range []string{"item", "group"} {
		for _, words := range []int{1, 16} {
			b.Run(fmt.Sprintf("%s/%dB", scope, 4*words), func(b *testing.B) {
				form := cl.Software
				if dev.Check(form) != nil {
					form = cl.Source
				}
				software := newTransfer(b, form, scope, words, packets)
				rivals := map[string]*transfer{"copies": newTransfer(b, form, "copy", words, packets)}
				if scope == "group" {
					rivals["counted"] = newTransfer(b, form, "counted_copy", words, packets)
				}
				if dev.Check(cl.Native) == nil {
					rivals["native"] = newTransfer(b, cl.Native, scope, words, packets)
				}
				for b.Loop() {
					software.measure(b)
					for _, rival := range rivals {
						rival.measure(b)
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(software.rate(), "Mpackets/s")
				for name, rival := range rivals {
					b.ReportMetric(rival.rate(), name+"-Mpackets/s")
					b.ReportMetric(software.rate()/rival.rate(), "times-"+name)
				}
			})
		}
	}
}

// A transfer is a pair of kernels with a pipe between them, or for a copy, a buffer.
type transfer struct {
	rig              *rig
	writer, reader   *cl.Kernel
	from, middle, to any
	packets          int
	times            []time.Duration
}

func newTransfer(b *testing.B, form cl.Form, kind string, words, packets int) *transfer {
	d := newRig(b, form, "speed.cl", map[int]string{1: "T=uint", 16: "T=uint16"}[words])
	buffer := func(fill uint32) *cl.Buffer[uint32] {
		const counters = 256 // a round number, for the sake of fill's work-groups
		made := cltest.Own(cl.NewBuffer[uint32](d.ctx, packets*words+counters))(b)
		cltest.Check(b, d.queue.Run(d.kernels["fill"], cl.Global(made.Len()), cl.Args{made, fill}))
		return made
	}
	const mark = 0x5eed
	to := buffer(0)
	t := &transfer{rig: d, from: buffer(mark), to: to, packets: packets}
	if copier := d.kernels[kind]; copier != nil {
		t.writer, t.reader, t.middle = copier, copier, buffer(0)
	} else {
		t.writer, t.reader = d.kernels["write_"+kind], d.kernels["read_"+kind]
		t.middle = cltest.Own(cl.NewUntypedPipe(d.ctx, 4*words, packets))(b)
	}
	t.measure(b) // warms up, and shows that everything arrives
	t.times = nil
	equal(b, "whether any packet is missing", call[int32](b, d, "find_missing", cl.Global(packets*words), 1, to, uint32(mark)), []int32{0})
	return t
}

func (t *transfer) measure(b *testing.B) {
	size, q := cl.Global(t.packets).Local(256), t.rig.queue
	written := cltest.Own(q.Launch(t.writer, size, cl.Args{t.from, t.middle}))(b)
	read := cltest.Own(q.Launch(t.reader, size, cl.Args{t.middle, t.to}))(b)
	t.times = append(t.times, cltest.Must(written.Profile())(b).Duration()+cltest.Must(read.Profile())(b).Duration())
}

// rate is in millions of packets a second.
func (t *transfer) rate() float64 {
	slices.Sort(t.times)
	return float64(t.packets) / t.times[len(t.times)/2].Seconds() / 1e6
}
