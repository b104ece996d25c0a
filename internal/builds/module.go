package builds

import (
	"slices"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/spirv"
)

// openModule returns no description for a module from another compiler.
func (s *source) openModule() (*descriptor.Module, error) {
	m, err := spirv.Read(s.Code)
	if err != nil {
		return nil, err
	}
	desc, err := descriptor.Decode(m.Strings)
	if err != nil {
		return nil, err
	}
	s.Options = s.Device.WithLanguage(s.Options, m)
	// Intel's runtime takes any local size for a module unless it is told, and runs whole groups past the global size.
	if desc != nil && s.Device.NonUniformWorkGroups && !strings.Contains(s.Options, "-cl-arm-non-uniform-work-group-size") &&
		!slices.ContainsFunc(desc.Kernels, func(k descriptor.Kernel) bool { return !k.UniformWorkGroups }) {
		s.Options += " -cl-uniform-work-group-size"
	}
	s.isDoubtful = hasImports(m)
	s.prepared = sync.OnceValues(func() ([]byte, error) { return quirks.Apply(s.Code, s.workarounds) })
	s.cutter = sync.OnceValue(s.newModuleCutter)
	return desc, nil
}

// hasImports reports whether a module needs another. It also imports the builtin variables, which are the driver's.
func hasImports(m *spirv.Module) bool {
	imported := map[spirv.ID]bool{}
	for in := range m.Code.Instructions() {
		switch in.Op() {
		case spirv.OpDecorate:
			if spirv.Decoration(in.Operand(2)) == spirv.DecorationLinkageAttributes && spirv.LinkageType(in[len(in)-1]) == spirv.LinkageTypeImport {
				imported[in.Operand(1)] = true
			}
		case spirv.OpVariable:
			if spirv.StorageClass(in.Operand(3)) == spirv.StorageClassInput {
				delete(imported, in.Operand(2))
			}
		case spirv.OpFunction:
			return len(imported) > 0
		}
	}
	return false
}

type moduleCutter struct {
	view      *spirv.View
	functions map[string]*spirv.Function
	sharing   []string
	weights   map[spirv.ID]weight
}

func (s *source) newModuleCutter() cutter {
	// Whatever is wrong with the module comes up again as it is built.
	code, _ := s.prepared()
	m, err := spirv.Read(code)
	if err != nil {
		return nil
	}
	v, err := m.View()
	if err != nil || !v.Separable() {
		return nil
	}
	c := &moduleCutter{view: v, functions: map[string]*spirv.Function{}, weights: weighFunctions(v)}
	for _, entry := range m.EntryPoints {
		c.functions[entry.Name] = v.Function(entry.Function)
	}
	var variables []spirv.ID
	for in := range v.Globals().Instructions() {
		if in.Op() == spirv.OpVariable && spirv.StorageClass(in.Operand(3)) == spirv.StorageClassCrossWorkgroup {
			variables = append(variables, in.Operand(2))
		}
	}
	for _, kernel := range s.kernels {
		f := c.functions[kernel]
		if f == nil {
			return nil
		}
		if variables != nil {
			if needed := v.Needed(f); slices.ContainsFunc(variables, func(id spirv.ID) bool { return needed[id] }) {
				c.sharing = append(c.sharing, kernel)
			}
		}
	}
	return c
}

func weighFunctions(v *spirv.View) map[spirv.ID]weight {
	weights := map[spirv.ID]weight{}
	for _, f := range spirv.Reachable(v.Functions...) { // callees come first
		sum := weight(len(f.Head) + len(f.Blocks))
		for _, in := range f.Instructions() {
			if sum++; in.Op() == spirv.OpFunctionCall {
				sum += weights[in.Operand(3)]
			}
		}
		weights[f.ID] = min(sum, heaviest)
	}
	return weights
}

func (c *moduleCutter) weigh(kernel string) weight { return c.weights[c.functions[kernel].ID] }

// together lists the kernels that reach a program-scope variable, of which each part would have its own copy.
func (c *moduleCutter) together() []string { return c.sharing }

func (c *moduleCutter) cut(kernels []string) []byte {
	roots := make([]*spirv.Function, len(kernels))
	for i, kernel := range kernels {
		roots[i] = c.functions[kernel]
	}
	return c.view.Cut(roots...)
}
