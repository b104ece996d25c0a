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
	// asked has the kernels that have been needed, and paid is the fixed cost of their builds.
	asked map[string]bool
	paid  weight
	// homes gives the part that runs each kernel. Once that is built it never changes, since a part may hold variables.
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
	p := &Program[P]{context: c, source: s, asked: map[string]bool{}, homes: map[string]*part[P]{}}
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
	return &Program[P]{source: new(source), asked: map[string]bool{}, whole: whole, built: []*part[P]{whole}}
}

// For returns the driver's program that holds a kernel, and builds it if need be. It belongs to p.
func (p *Program[P]) For(kernel string) (P, error) {
	home := p.plan(kernel)
	handle, err := p.finish(home)
	if err != nil {
		return p.finish(p.separate(kernel, home))
	}
	return handle, nil
}

// All builds every kernel, so that no later call waits for the driver.
func (p *Program[P]) All() error {
	p.mutex.Lock()
	for _, kernel := range p.kernels {
		p.home(kernel)
	}
	if rest := p.homeless(); len(rest) > 0 {
		p.add(rest)
	}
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
	if p.whole == nil && p.fromCache(p.kernels...) == nil {
		p.add(p.kernels)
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

// plan returns the part that runs a kernel, and makes one up if there is none.
func (p *Program[P]) plan(kernel string) *part[P] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	past := history{paid: p.paid, used: len(p.asked), unused: len(p.kernels) - len(p.asked)}
	p.asked[kernel] = true
	if home := p.home(kernel); home != nil {
		return home
	}
	if p.buildsWhole() || p.cutter() == nil {
		return p.add(p.kernels)
	}
	offered := slices.DeleteFunc(p.homeless(), func(other string) bool {
		return other == kernel || slices.Contains(p.cutter().together(), other)
	})
	passengers := past.passengers(p.cutter(), offered, func(other string) bool { return p.home(other) != nil })
	p.paid += p.fixedCost()
	return p.add(slices.Concat(p.withCompanions(kernel), passengers))
}

// separate gives a kernel a part of its own in place of one that has failed, perhaps because of another kernel.
func (p *Program[P]) separate(kernel string, failed *part[P]) *part[P] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if own := p.withCompanions(kernel); p.homes[kernel] == failed && len(own) < len(failed.kernels) {
		for _, each := range own {
			delete(p.homes, each)
		}
		p.add(own)
	}
	return cmp.Or(p.homes[kernel], failed)
}

// home returns the part that runs a kernel, which may come from the cache, or nil.
func (p *Program[P]) home(kernel string) *part[P] {
	if p.homes[kernel] == nil && p.whole == nil && (p.buildsWhole() || p.fromCache(kernel) == nil) {
		p.fromCache(p.kernels...)
	}
	return cmp.Or(p.homes[kernel], p.whole)
}

func (p *Program[P]) homeless() []string {
	return slices.DeleteFunc(slices.Clone(p.kernels), func(kernel string) bool { return p.homes[kernel] != nil })
}

// fromCache adds the part that the cache has for the kernels, if it has one.
func (p *Program[P]) fromCache(kernels ...string) *part[P] {
	if stored := p.load(kernels...); stored != nil {
		return p.adopt(&part[P]{entry: *stored})
	}
	return nil
}

// add lists the kernels in the program's order, so that a part has one slot in the cache.
func (p *Program[P]) add(kernels []string) *part[P] {
	ordered := slices.DeleteFunc(slices.Clone(p.kernels), func(kernel string) bool { return !slices.Contains(kernels, kernel) })
	return p.adopt(&part[P]{entry: entry{kernels: ordered}})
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
