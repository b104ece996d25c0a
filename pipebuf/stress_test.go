package pipebuf_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
)

var (
	stressPackets = flag.Int("stress", 1_500_000, "packets that TestStress moves in each form")
	stressSeed    = flag.Uint64("seed", 1, "seed of TestStress")
)

// These mirror testdata/stress.cl.
type (
	packet  struct{ Source, Sequence, Check uint32 }
	plan    struct{ Batch, Mixed, Quota, Spins uint32 }
	outcome struct{ Moved, Failed uint32 }
)

func makePacket(source, sequence uint32) packet {
	return packet{source, sequence, source*0x9e3779b1 ^ ^sequence*0x85ebca6b}
}

const (
	stressGroupSize = 64
	stressMaxGroups = 512
)

// TestStress runs random rounds of writers and readers, one after the other or at once, and accounts for every packet.
func TestStress(t *testing.T) {
	eachSoftwareForm(t, "stress.cl", func(t *testing.T, d *rig) {
		// A tiny pipe passes few packets in a round, so the large ones make up the total.
		left := *stressPackets
		for i, c := range []struct{ capacity, share int }{{1, 0}, {7, 0}, {65_537, left / 3}, {1_000_003, 0}} {
			if i == 3 {
				c.share = left
			}
			s := newStress(t, d, c.capacity, rand.New(rand.NewPCG(*stressSeed, uint64(i))))
			for round := 0; round < 12+*stressPackets/100_000 && c.share == 0 || s.received < c.share; round++ {
				s.round(round%3 == 2)
			}
			s.drain()
			left = max(left-s.received, 1)
			t.Logf("capacity %d: %d packets; %d times over-full, %d over-empty; %d rounds in which both sides overlapped",
				c.capacity, s.received, s.overFull, s.overEmpty, s.overlapped)
		}
	})
}

type stress struct {
	*testing.T
	rig      *rig
	random   *rand.Rand
	pipe     *cl.Pipe[packet]
	readerQ  *cl.Queue
	sent     []uint32 // by each source
	arrived  []uint32 // from each source
	held     int
	received int

	overFull, overEmpty, overlapped int
}

func newStress(t *testing.T, d *rig, capacity int, random *rand.Rand) *stress {
	// The counters wrap around within the first lap.
	start := uint32(math.MaxUint32 - random.IntN(min(capacity, 100_000)))
	return &stress{
		T: t, rig: d, random: random, readerQ: cltest.Queue(t, d.ctx),
		pipe: cltest.Own(cl.NewPipe[packet](d.ctx, capacity, cl.StartAfter(start)))(t),
		sent: make([]uint32, stressMaxGroups*stressGroupSize), arrived: make([]uint32, stressMaxGroups*stressGroupSize),
	}
}

// A launch is one side's part in a round.
type launch struct {
	scope string
	items int
	plan
	did *cl.Buffer[outcome]
}

func (l *launch) String() string {
	return fmt.Sprintf("%d work-items by %s, %+v", l.items, l.scope, l.plan)
}

func (s *stress) randomLaunch(concurrent bool) *launch {
	l := &launch{scope: []string{"item", "sub_group", "work_group"}[s.random.IntN(3)]}
	// The largest of each list is reserved by compare-and-swap.
	batches, sharers := []int{1, 1, 2, 3, 7, 2500}, 1
	if l.scope == "work_group" {
		batches, sharers = []int{1, 3, 7, 64, 200, 4096, 65_537}, stressGroupSize
	}
	capacity := s.pipe.Cap()
	batches = slices.DeleteFunc(batches, func(n int) bool { return n > 2*capacity })
	batch := batches[s.random.IntN(len(batches))]
	wanted := capacity/4 + s.random.IntN(2*capacity)
	groups := 1 << s.random.IntN(10)
	if concurrent {
		// Each side leaves room on the device for the other, and tries for long enough to meet it.
		wanted, l.Spins = 2*wanted+8192, 10_000
		if d := s.rig.ctx.Device(); d.Type != device.GPU {
			groups, l.Spins = min(groups, max(d.Limits.ComputeUnits/2, 1)), 5000
		}
	}
	leastQuota := (batch + sharers - 1) / sharers
	groups = max(min(groups, wanted/(stressGroupSize*leastQuota)), 1)
	l.items = groups * stressGroupSize
	l.Batch, l.Mixed, l.Quota = uint32(batch), uint32(s.random.IntN(3)/2), uint32(max(leastQuota, wanted/l.items))
	return l
}

func (s *stress) round(concurrent bool) {
	s.run(s.randomLaunch(concurrent), s.randomLaunch(concurrent), concurrent)
}

func (s *stress) drain() {
	idle := &launch{scope: "item", items: stressGroupSize, plan: plan{Batch: 1}}
	s.run(idle, &launch{scope: "item", items: stressGroupSize, plan: plan{Batch: 1, Quota: uint32(s.held/stressGroupSize + 2)}}, false)
	if s.held != 0 || !slices.Equal(s.sent, s.arrived) {
		s.Fatalf("capacity %d: %d packets never came out", s.pipe.Cap(), s.held)
	}
}

func (s *stress) run(writer, reader *launch, concurrent bool) {
	q := s.rig.queue
	sent := resident[uint32](s, writer.items)
	log := resident[packet](s, reader.items*int(reader.Quota))
	defer sent.Close()
	defer log.Close()
	writer.did, reader.did = resident[outcome](s, writer.items), resident[outcome](s, reader.items)
	cltest.Check(s, sent.Write(q, 0, s.sent[:writer.items]))
	written := s.start(q, "write_", writer, sent)
	if !concurrent {
		cltest.Check(s, written.Wait())
	}
	read := s.start(s.readerQ, "read_", reader, log)
	cltest.Check(s, cl.Wait(written, read))

	wrote, in, refusedIn := s.finish(writer)
	got, out, refusedOut := s.finish(reader)
	for source, o := range wrote {
		s.sent[source] += o.Moved
	}
	context := fmt.Sprintf("capacity %d holding %d; writers: %v; readers: %v; at once: %v", s.pipe.Cap(), s.held, writer, reader, concurrent)
	room := s.pipe.Cap() - s.held - in
	s.held += in - out
	s.received += out
	switch {
	case s.held < 0 || s.held > s.pipe.Cap() || !concurrent && room < 0:
		s.Fatalf("%d packets went in and %d came out (%s)", in, out, context)
	case !concurrent && refusedIn && writer.Mixed == 0 && room >= int(writer.Batch):
		s.Fatalf("a write failed with room for %d (%s)", room, context)
	case !concurrent && refusedOut && reader.Mixed == 0 && s.held >= int(reader.Batch):
		s.Fatalf("a read failed with %d packets left (%s)", s.held, context)
	}
	if err := s.checkLog(cltest.Must(log.ReadAll(q))(s), got, int(reader.Quota)); err != nil {
		s.Fatalf("%v (%s)", err, context)
	}
	if counted := call[uint32](s, s.rig, "count", cl.Global(1), 1, s.pipe)[0]; int(counted) != s.held {
		s.Fatalf("get_pipe_num_packets gives %d, want %d (%s)", counted, s.held, context)
	}
	s.overFull += count(refusedIn)
	s.overEmpty += count(refusedOut)
	s.overlapped += count(min(in, out) > s.pipe.Cap())
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

// resident gives a buffer that has been used, since a driver may stop its queues to place a new one.
func resident[T any](s *stress, n int) *cl.Buffer[T] {
	b := cltest.Must(cl.NewBuffer[T](s.rig.ctx, n))(s)
	cltest.Check(s, b.Write(s.rig.queue, 0, make([]T, 1)))
	return b
}

func (s *stress) start(q *cl.Queue, side string, l *launch, data any) *cl.Event {
	size := cl.Global(l.items).Local(stressGroupSize)
	event := cltest.Own(q.Launch(s.rig.kernels[side+l.scope], size, cl.Args{s.pipe, l.plan, l.did, data}))(s)
	cltest.Check(s, q.Flush())
	return event
}

func (s *stress) finish(l *launch) (agents []outcome, moved int, refused bool) {
	defer l.did.Close()
	agents = cltest.Must(l.did.ReadAll(s.rig.queue))(s)
	for _, o := range agents {
		moved += int(o.Moved)
		refused = refused || o.Failed > 0
	}
	return agents, moved, refused
}

// checkLog requires that each reader saw each source's packets in order,
// and that together they saw exactly the oldest ones that the source had in the pipe.
func (s *stress) checkLog(log []packet, readers []outcome, quota int) error {
	seen := make([][]bool, len(s.sent))
	for source := range seen {
		seen[source] = make([]bool, s.sent[source]-s.arrived[source])
	}
	type sighting struct{ reader, sequence uint32 }
	latest := make([]sighting, len(s.sent))
	for reader, o := range readers {
		for _, p := range log[reader*quota:][:o.Moved] {
			if int(p.Source) >= len(seen) || p != makePacket(p.Source, p.Sequence) {
				return fmt.Errorf("torn packet %+v", p)
			}
			i, last := p.Sequence-s.arrived[p.Source], latest[p.Source]
			switch {
			case int64(i) >= int64(len(seen[p.Source])) || seen[p.Source][i]:
				return fmt.Errorf("repeated packet %+v", p)
			case last.reader == uint32(reader) && last.sequence > p.Sequence:
				return fmt.Errorf("packet %+v came after number %d", p, last.sequence)
			}
			seen[p.Source][i], latest[p.Source] = true, sighting{uint32(reader), p.Sequence}
		}
	}
	for source, flags := range seen {
		n := slices.Index(append(flags, false), false)
		if slices.Contains(flags[n:], true) {
			return fmt.Errorf("packet %d of source %d was lost or overtaken", s.arrived[source]+uint32(n), source)
		}
		s.arrived[source] += uint32(n)
	}
	return nil
}
