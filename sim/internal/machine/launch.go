package machine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/pipe"
	"github.com/oclcc/oclcc/sim/internal/race"
)

// An Argument is the value of a parameter.
type Argument struct {
	Value []byte
	// Buffer is what a global or constant pointer points to. If it is nil, the pointer is Address: null, or a place
	// in one of the launch's Shared buffers.
	Buffer   *memory.Buffer
	Address  uint64
	ReadOnly bool
	// LocalSize is the bytes behind a local pointer.
	LocalSize int
	Image     *image.Image
	Sampler   image.Sampler
	Pipe      *pipe.Pipe
}

// A Launch is one run of a kernel.
type Launch struct {
	// Dimensions is 1, 2 or 3. The sizes beyond it are ignored.
	Dimensions int
	// Local need not divide Global. If it is zero, the launch takes [Kernel.GroupSize].
	Offset, Global, Local [3]uint64
	Arguments             []Argument
	// Shared holds the allocations of shared virtual memory, which kernels know by the host's addresses.
	Shared []*memory.Buffer
	// Output takes what printf prints, when the launch ends. It may be nil.
	Output io.Writer
	// Unchecked holds the checks that are off.
	Unchecked fault.Check
}

// maxGroupMemory bounds the local and private memory of a group, and any one variable.
const maxGroupMemory = 1 << 30

// launch is one attempt at a Launch.
type launch struct {
	Launch
	*code
	kernel *Kernel
	// groups is their number in each dimension, and groupSize the work-items in one that is not cut short.
	groups                [3]uint64
	groupCount, groupSize int
	// askedLocal is the local size that faults speak of, which Local may since have outgrown.
	askedLocal [3]uint64

	mode race.Mode
	// share is the number of groups that a worker takes at a time. To turns they are one.
	share   int
	turns   *turns
	workers *sync.WaitGroup
	spaces  [spaces]*race.Space
	addressSpace
	// These belong to the group that has the turn.
	printed []byte
	ticks   uint64
}

// errRace ends an attempt in which groups that ran side by side found a race.
var errRace = errors.New("race")

// IsBrief reports whether a launch is sure to end in about the time that it takes to wake a thread and wait for it.
func (k *Kernel) IsBrief(l *Launch) bool {
	const fewSteps = 1 << 15
	steps := float64(k.steps.Load())
	work := steps + float64(k.PrivateSize)
	for _, n := range l.Global[:l.Dimensions] {
		work *= float64(n)
	}
	return steps > 0 && work <= fewSteps
}

// Run runs the kernel to its end. Its error is a [*fault.Fault] if a check found a mistake, and the context's cause if
// that was cancelled.
func (k *Kernel) Run(ctx context.Context, request Launch) error {
	code, err := k.code()
	if err != nil {
		return err
	}
	l := &launch{Launch: request, code: code, kernel: k}
	if err := cmp.Or(l.shape(), l.checkArguments()); err != nil {
		return fmt.Errorf("kernel '%s': %w", k.Name, err)
	}
	l.widenGroups()
	// Which race is found first would depend on timing. So at any race the launch is undone, and repeated one group at
	// a time. Only that run needs to record where each access was made.
	workers := min(runtime.GOMAXPROCS(0), l.groupCount)
	if err = errRace; workers > 1 && !k.IsBrief(&request) {
		err = l.attempt(ctx, race.Undoable, workers)
	}
	if errors.Is(err, errRace) {
		l.undo()
		err = l.attempt(ctx, race.Traced, 1)
	}
	if l.Output != nil && len(l.printed) > 0 {
		_, failure := l.Output.Write(l.printed)
		err = cmp.Or(err, failure)
	}
	return err
}

func (l *launch) checkArguments() error {
	if len(l.Arguments) != len(l.kernel.Parameters) {
		return fmt.Errorf("it takes %d arguments, not %d", len(l.kernel.Parameters), len(l.Arguments))
	}
	needed := l.kernel.LocalSize + l.kernel.PrivateSize*l.groupSize
	for i, p := range l.kernel.Parameters {
		a := l.Arguments[i]
		if p.Kind == ValueParameter && len(a.Value) != p.Size || p.Kind == LocalParameter && a.LocalSize < 0 ||
			p.Kind == ImageParameter && a.Image == nil || p.Kind == PipeParameter && a.Pipe == nil {
			return fmt.Errorf("argument %d does not suit its parameter", i)
		}
		needed += min(a.LocalSize, maxGroupMemory+1)
	}
	if needed > maxGroupMemory {
		return fmt.Errorf("a group needs more than %d bytes of local and private memory", maxGroupMemory)
	}
	return nil
}

func (l *launch) checks(c fault.Check) bool { return l.Unchecked&c == 0 }

func (l *launch) attempt(ctx context.Context, mode race.Mode, workers int) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// Workers that took neighbouring groups would wait for each other's pages of shadow.
	if l.share = 1; workers > 1 && !l.takesTurns {
		const itemsInShare, sharesForWorker = 1 << 13, 8
		l.share = max(min(itemsInShare/l.groupSize, l.groupCount/(workers*sharesForWorker)), 1)
	}
	turns := newTurns((l.groupCount + l.share - 1) / l.share)
	defer context.AfterFunc(ctx, func() { _ = turns.stop(context.Cause(ctx)) })()
	l.mode, l.turns, l.workers, l.printed, l.ticks = mode, turns, &sync.WaitGroup{}, nil, 0
	for i := range l.spaces {
		l.spaces[i] = race.NewSpace(uint64(l.groupCount), l.kernel.SubGroupSize)
	}
	l.mapMemory()
	for range workers - 1 {
		l.workers.Go(l.work)
	}
	l.work()
	l.workers.Wait()
	return turns.stop(nil)
}

// work runs one group after another.
func (l *launch) work() {
	defer func() {
		if problem := recover(); problem != nil {
			const failure = "the simulator failed, on a module that is not valid or by a fault of its own"
			_ = l.turns.stop(fmt.Errorf("%s: %v\n%s", failure, problem, debug.Stack()))
		}
	}()
	var g *group
	for index, ok := l.turns.next(-1, true); ok; index, ok = l.turns.next(index, !g.hasPassed) {
		if g == nil {
			g = l.newGroup()
		}
		if err := g.runShare(index); err != nil {
			// A fault waits for the earlier groups, which may have one too.
			if errors.Is(err, errRace) || l.turns.await(index) {
				_ = l.turns.stop(err)
			}
		}
	}
}
