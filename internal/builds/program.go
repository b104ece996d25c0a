package builds

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/device"
)

// AllVariable is the environment variable that, as "all", has every program built whole and at once.
const AllVariable = "OCLCC_BUILD"

// An Input is a program to build.
type Input struct {
	Device *device.Description
	// Code is a SPIR-V module from any compiler, or oclcc's portable source. Form only names it in the log.
	Code []byte
	Form device.Form
	// Options are those of clBuildProgram.
	Options string
	// Workarounds edits the list of those that the device gets.
	Workarounds string
}

// A Program is an [Input] and the parts of it that the driver has built. Any goroutine may use it.
type Program[P Handle] struct {
	context Context[P]
	*source

	mutex sync.Mutex
	// alone is how many more kernels may be built alone.
	alone int
	// homes gives the part that runs each kernel. That never changes, since a part may hold variables.
	homes map[string]*part[P]
	whole *part[P]
	// built lists the parts that the driver has finished.
	built []*part[P]
}

// Open prepares a program. It builds only one that the driver may well refuse: from another compiler, with imports, or
// with options beyond the standard's.
func Open[P Handle](c Context[P], in Input) (*Program[P], error) {
	s, err := newSource(in)
	if err != nil {
		return nil, err
	}
	p := &Program[P]{context: c, source: s, alone: s.aloneAtMost(), homes: map[string]*part[P]{}}
	if s.isDoubtful || os.Getenv(AllVariable) == "all" {
		if _, err := p.Whole(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Of returns the Program for one that the driver has built already.
func Of[P Handle](handle P) *Program[P] {
	whole := &part[P]{handle: handle, entry: entry{log: handle.Log()}}
	whole.once.Do(func() {})
	return &Program[P]{source: new(source), whole: whole, built: []*part[P]{whole}}
}

// For returns the driver's program that holds a kernel, and builds it if need be. It belongs to p.
func (p *Program[P]) For(kernel string) (P, error) {
	p.mutex.Lock()
	home := cmp.Or(p.home(kernel), p.whole)
	switch {
	case home != nil:
	case p.alone > 0:
		p.alone--
		home = p.add(slotAlone(kernel), p.withCompanions(kernel))
	default:
		p.addRest()
		home = p.homes[kernel]
	}
	p.mutex.Unlock()
	return p.finish(home)
}

// All builds every kernel, so that no later call waits for the driver.
func (p *Program[P]) All() error {
	p.mutex.Lock()
	p.alone = 0
	p.mutex.Unlock()
	for _, kernel := range p.kernels {
		if _, err := p.For(kernel); err != nil {
			return err
		}
	}
	return nil
}

// Whole returns a driver's program that holds every kernel, as a binary must. It belongs to p.
func (p *Program[P]) Whole() (P, error) {
	p.mutex.Lock()
	if p.whole == nil {
		if stored := p.load(slotOfAll); stored != nil && len(stored.kernels) == len(p.kernels) {
			p.adopt(&part[P]{slot: slotOfAll, entry: *stored})
		} else {
			p.add(slotOfAll, p.kernels)
		}
	}
	whole := p.whole
	p.mutex.Unlock()
	return p.finish(whole)
}

// Log returns what the driver's compiler has said so far.
func (p *Program[P]) Log() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var logs []string
	for _, part := range p.built {
		if !slices.Contains(logs, part.log) {
			logs = append(logs, part.log)
		}
	}
	return strings.Join(logs, "")
}

// Release gives back the driver's programs. No other call may be under way, or follow.
func (p *Program[P]) Release() {
	for _, part := range p.built {
		part.handle.Release()
	}
}

// home returns the part that runs a kernel, which may come from the cache, or nil.
func (p *Program[P]) home(kernel string) *part[P] {
	if home := p.homes[kernel]; home != nil || p.whole != nil {
		return home
	}
	if home := p.fromCache(slotAlone(kernel), kernel); home != nil {
		return home
	}
	return p.fromCache(slotOfAll, kernel)
}

// fromCache adds the part in a slot, if that holds the kernel.
func (p *Program[P]) fromCache(slot, kernel string) *part[P] {
	if stored := p.load(slot); stored != nil && slices.Contains(stored.kernels, kernel) {
		return p.adopt(&part[P]{slot: slot, entry: *stored})
	}
	return nil
}

// addRest gives a part to every kernel: its own from the cache, or else one for all that are left.
func (p *Program[P]) addRest() {
	for _, kernel := range p.kernels {
		if p.homes[kernel] == nil {
			p.fromCache(slotAlone(kernel), kernel)
		}
	}
	if rest := slices.DeleteFunc(slices.Clone(p.kernels), func(kernel string) bool { return p.homes[kernel] != nil }); len(rest) > 0 {
		p.add(slotOfAll, rest)
	}
}

func (p *Program[P]) add(slot string, kernels []string) *part[P] {
	return p.adopt(&part[P]{slot: slot, entry: entry{kernels: kernels}})
}

func (p *Program[P]) adopt(added *part[P]) *part[P] {
	for _, kernel := range added.kernels {
		p.homes[kernel] = cmp.Or(p.homes[kernel], added)
	}
	if len(added.kernels) == len(p.kernels) {
		p.whole = added
	}
	return added
}
